package workcopy

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"jiro/internal/git"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// snapshot returns each file's text and each link's destination below root, and an empty text for each folder.
func snapshot(t *testing.T, root string) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case name == ".git" && entry.IsDir():
			return fs.SkipDir
		case name == ".git":
		case entry.IsDir():
			files[name+"/"] = ""
		case isLink(entry.Type()):
			files[name+"@"], err = os.Readlink(filepath.Join(root, name))
		default:
			var text []byte
			text, err = os.ReadFile(filepath.Join(root, name))
			files[name] = string(text)
		}
		return err
	}))
	return files
}

// disturb makes a few changes of any kind below root, among so few names that they often collide.
func disturb(t *testing.T, random *rand.Rand, root string) {
	for range random.IntN(4) {
		name := []string{"a", "b", "d/a", "d/b", "d/e/a", "d/e/b", "f/a", "f/a/x", "d/e", "d/x.ignored", "y.ignored/z"}[random.IntN(11)]
		path, action := filepath.Join(root, name), random.IntN(12)
		for parts, i := strings.Split(name, "/"), 1; i < len(parts); i++ {
			must(t, makeFolder(filepath.Join(root, filepath.Join(parts[:i]...))))
		}
		if info, err := os.Lstat(path); err == nil && (action < 4 || !info.Mode().IsRegular()) {
			must(t, os.RemoveAll(path))
		}
		if action == 0 && runtime.GOOS != "windows" && !strings.Contains(name, "ignored") {
			must(t, os.Symlink("nowhere", path))
		} else if action > 2 {
			must(t, os.WriteFile(path, fmt.Appendf(nil, "%0*d", 1+random.IntN(900), random.Int()), 0o644))
		}
	}
}

// Whatever the user stages and whatever commands do in the copy, the next Sync gives what is staged and the ignored files.
func TestSyncGivesTheStagedContent(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	for _, watched := range []bool{false, true} {
		t.Run(fmt.Sprint("watched=", watched), func(t *testing.T) {
			root := t.TempDir()
			repo := &git.Repo{Root: root, Dir: filepath.Join(root, ".git"), CommonDir: filepath.Join(root, ".git")}
			run := func(in *git.Repo, args ...string) {
				_, err := in.Output(args...)
				must(t, err)
			}
			run(repo, "init", "-q")
			must(t, os.WriteFile(filepath.Join(root, ".gitignore"), []byte("*.ignored\n"), 0o644))
			random := rand.New(rand.NewPCG(1, 2))
			for round := range 40 {
				disturb(t, random, root)
				run(repo, "add", "-A")
				run(repo, "clean", "-qfd")
				c, err := Open(repo, Source{})
				must(t, err)
				c.worthWatching = func() bool { return watched }
				must(t, c.Sync())
				if got, want := snapshot(t, c.Root), snapshot(t, root); !maps.Equal(got, want) {
					t.Fatalf("round %d: the copy has\n%.20q\nwant\n%.20q", round, got, want)
				}
				disturb(t, random, c.Root)
				if random.IntN(4) == 0 {
					run(&git.Repo{Root: c.Root}, "add", "-A")
				}
				if random.IntN(8) == 0 { // as if killed
					c.watcher.close()
					c.watcher = nil
				}
				must(t, c.Close())
			}
		})
	}
}
