package git

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// RefName is a ref's full name.
type RefName = plumbing.ReferenceName

// Remote is where a push goes.
type Remote struct {
	Name   string // empty if no configured remote has the URL
	URL    string
	Mirror bool // every push to it is a mirror push
	// PushesElsewhere is set when it pushes to another repository than it fetches from.
	PushesElsewhere bool
}

// Remote finds the remote that a pre-push hook's two arguments describe. The first may be a URL too.
func (r *Repo) Remote(name, url string) (Remote, error) {
	settings, err := r.Settings(`^remote\..*\.(url|pushurl|mirror)$`)
	remote := Remote{URL: url}
	for _, setting := range settings {
		dot := strings.LastIndexByte(setting.Key, '.')
		owner, key := setting.Key[len("remote."):dot], setting.Key[dot+1:]
		if key == "mirror" {
			remote.Mirror = remote.Mirror || owner == name && setting.IsTrue()
		} else if owner == name || remote.Name == "" && (sameURL(setting.Value, name) || sameURL(setting.Value, url)) {
			remote.Name = owner
		}
	}
	var fetchURL string
	for _, setting := range settings {
		switch setting.Key {
		case "remote." + remote.Name + ".url", "remote." + remote.Name + ".pushurl":
			if strings.HasSuffix(setting.Key, ".url") && fetchURL == "" {
				fetchURL = setting.Value
			} else {
				remote.PushesElsewhere = remote.PushesElsewhere || !sameURL(fetchURL, url)
			}
		}
	}
	return remote, err
}

func sameURL(a, b string) bool {
	plain := func(url string) string {
		return strings.TrimSuffix(strings.TrimRight(strings.TrimPrefix(url, "file://"), "/"), ".git")
	}
	return plain(a) == plain(b)
}

// Advertised is what a remote says that it has.
type Advertised struct {
	Refs map[RefName]ID
	Head RefName // its default branch
}

// ListRemote asks the remote for its refs.
func (r *Repo) ListRemote(url string) (Advertised, error) {
	out, err := r.Output("ls-remote", "--symref", "--", url)
	listed := Advertised{Refs: map[RefName]ID{}}
	for line := range strings.Lines(string(out)) {
		value, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if target, symbolic := strings.CutPrefix(value, "ref: "); symbolic && name == "HEAD" {
			listed.Head = RefName(target)
		} else if !symbolic && strings.HasPrefix(name, "refs/") && !strings.HasSuffix(name, "^{}") {
			listed.Refs[RefName(name)] = ID(value)
		}
	}
	return listed, err
}

// SymbolicRef returns what a symbolic ref points to, or "" if name is not one.
func (r *Repo) SymbolicRef(name RefName) (RefName, error) {
	target, err := r.Line("symbolic-ref", "--quiet", string(name))
	if saidNo(err) {
		return "", nil
	}
	return RefName(target), err
}

// Refs returns the refs below a prefix.
func (r *Repo) Refs(prefix string) (map[RefName]ID, error) {
	out, err := r.Output("for-each-ref", "--format=%(objectname) %(refname)", prefix)
	refs := map[RefName]ID{}
	for line := range strings.Lines(string(out)) {
		id, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		refs[RefName(name)] = ID(id)
	}
	return refs, err
}

// UploadLFS does what Git LFS's own pre-push hook does.
func (r *Repo) UploadLFS(args []string, updates []byte, output io.Writer) error {
	cmd := r.command(append([]string{"lfs", "pre-push"}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(updates), output, output
	return failure(cmd, cmd.Run(), new(bytes.Buffer))
}

// HasLFSObjects reports whether Git LFS has stored a file in this repository.
func (r *Repo) HasLFSObjects() bool {
	entries, _ := os.ReadDir(filepath.Join(r.CommonDir, "lfs", "objects"))
	return len(entries) > 0
}
