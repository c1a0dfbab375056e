package hooks

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"

	"jiro/internal/background"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/proc"
)

// checkOutgoing checks a push from the pusher's end, and meanwhile gives its net changes to commands.
func (g *Gate) checkOutgoing(call Call, commands func([]input.Net) error) error {
	if len(call.Args) != 2 {
		return errors.New("git gave no remote")
	}
	// In a partial clone, git would otherwise fetch a commit that the remote has and we lack, and hide that we lacked it.
	offline := &git.Repo{Root: g.Repo.Root, Dir: g.Repo.Dir, CommonDir: g.Repo.CommonDir, Env: append(slices.Clone(g.Repo.Env), "GIT_NO_LAZY_FETCH=1")}
	offline.Objects()
	tracking := background.Start(func() (map[git.RefName]git.ID, error) { return g.Repo.Refs("refs/remotes/") })
	updates, err := parsePushLines(call.Stdin)
	if err != nil {
		return err
	}
	remote, err := g.Repo.Remote(call.Args[0], call.Args[1])
	if err != nil {
		return err
	}
	to := destination{repo: g.Repo, offline: offline, Remote: remote, listed: sync.OnceValues(func() (git.Advertised, error) { return g.Repo.ListRemote(remote.URL) })}
	if remote.Mirror || callerHas(call.Caller, "--mirror", "--m") {
		deleted, err := to.mirrorDeletions()
		if err != nil {
			return err
		}
		updates = append(updates, deleted...)
	}
	refs, err := tracking()
	if err != nil {
		return err
	}
	known, err := to.known(updates, refs)
	if err != nil {
		return err
	}
	return g.checkPush(push{
		repo: offline, updates: updates, known: known, remote: to.label(), defaultBranch: sync.OnceValues(to.defaultBranch),
		commands: commands, pusher: func(git.ID) (string, error) { return g.Repo.AuthorEmail(), nil },
	})
}

// parsePushLines reads "local-ref local-id remote-ref remote-id" from the right, since the first may hold spaces.
func parsePushLines(stdin []byte) ([]update, error) {
	var updates []update
	for line := range strings.Lines(string(stdin)) {
		words := strings.Split(strings.TrimRight(line, "\r\n"), " ")
		if len(words) < 4 {
			return nil, fmt.Errorf("unexpected line from git: %q", line)
		}
		words = words[len(words)-3:]
		updates = append(updates, update{after: git.ID(words[0]), ref: git.RefName(words[1]), before: git.ID(words[2])})
	}
	return updates, nil
}

// callerHas reports whether git's own command line, the only place that tells, has a long option, which may be cut down to shortest.
func callerHas(caller, option, shortest string) bool {
	pid, _ := strconv.Atoi(caller)
	return slices.ContainsFunc(proc.Arguments(pid), func(arg string) bool { return len(arg) >= len(shortest) && strings.HasPrefix(option, arg) })
}

// destination is the remote of a push. It is asked only what can't be known from here.
type destination struct {
	git.Remote
	repo, offline *git.Repo
	listed        func() (git.Advertised, error)
}

// label names the remote in advice. A URL might hold a password.
func (d destination) label() string {
	if d.Name == "" {
		return "<remote>"
	}
	return d.Name
}

// known returns what the remote has already, as a range with no tips. The remote-tracking branches tell,
// unless there is a sign that they don't: the remote is then asked.
func (d destination) known(updates []update, tracking map[git.RefName]git.ID) (git.Range, error) {
	tracked := func(ref git.RefName) git.ID {
		if !ref.IsBranch() {
			return ""
		}
		return tracking[plumbing.NewRemoteReferenceName(d.Name, strings.TrimPrefix(string(ref), "refs/heads/"))]
	}
	stale := slices.ContainsFunc(updates, func(u update) bool { return tracked(u.ref) != "" && tracked(u.ref) != u.before })
	fetched := false
	for ref := range tracking {
		fetched = fetched || strings.HasPrefix(string(ref), "refs/remotes/"+d.Name+"/")
	}
	if len(updates) == 0 || fetched && !stale && !d.Mirror && !d.PushesElsewhere {
		return git.Range{KnownRefs: "--remotes=" + d.Name}, nil
	}
	listed, err := d.listed()
	var known git.Range
	for ref, id := range listed.Refs {
		if last := tracked(ref); last != "" && last != id {
			// A branch that has moved on to commits that we lack most likely grew from where we last saw it.
			if here, _ := d.offline.Objects().Commit(string(id)); here == "" {
				id = last
			}
		}
		known.Known = append(known.Known, id)
	}
	return known, err
}

func (d destination) defaultBranch() (git.RefName, error) {
	if d.Name != "" {
		head, err := d.repo.SymbolicRef(plumbing.NewRemoteHEADReferenceName(d.Name))
		if err != nil || head != "" {
			return plumbing.NewBranchReferenceName(strings.TrimPrefix(string(head), "refs/remotes/"+d.Name+"/")), err
		}
	}
	listed, err := d.listed()
	return listed.Head, err
}

// mirrorDeletions returns the branches that a mirror push deletes, of which git tells the hook nothing.
func (d destination) mirrorDeletions() ([]update, error) {
	listed, listErr := d.listed()
	local, localErr := d.repo.Refs("refs/heads/")
	var deleted []update
	for ref, id := range listed.Refs {
		if ref.IsBranch() && local[ref] == "" {
			deleted = append(deleted, update{ref: ref, before: id})
		}
	}
	return deleted, errors.Join(listErr, localErr)
}

// uploadLFS stands in for Git LFS's pre-push hook where LFS came after jiro, and so found the hook's place taken.
// The push would otherwise succeed and upload nothing.
func (g *Gate) uploadLFS(call Call) error {
	if !g.Repo.HasLFSObjects() {
		return nil
	}
	if earlier, _ := os.ReadFile(call.Earlier); bytes.Contains(earlier, []byte("lfs pre-push")) {
		return nil
	}
	return g.Repo.UploadLFS(call.Args, call.Stdin, g.Stderr)
}
