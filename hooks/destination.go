package hooks

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"jiro/internal/git"
)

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

// tracking is the remote-tracking branches, of all remotes.
type tracking map[git.RefName]git.ID

// lastSeen returns the commit that a branch of the remote had when it was last fetched or pushed.
func (d destination) lastSeen(refs tracking, ref git.RefName) git.ID {
	if branch, is := strings.CutPrefix(string(ref), "refs/heads/"); is {
		return refs[plumbing.NewRemoteReferenceName(d.Name, branch)]
	}
	return ""
}

// trusts reports whether the tracking branches describe the repository at the URL, which `git remote set-url` may have changed.
// A pushed branch shows it by being where it was last seen. That is remembered, so that pushing a new branch needs no second connection.
func (d destination) trusts(refs tracking, updates []update) bool {
	stale := slices.ContainsFunc(updates, func(u update) bool { return d.lastSeen(refs, u.ref) != "" && d.lastSeen(refs, u.ref) != u.before })
	if stale || d.Mirror || d.PushesElsewhere {
		return false
	}
	proof := filepath.Join(d.repo.StateDir(), "remotes", fmt.Sprintf("%x", sha256.Sum256([]byte(d.Name)))[:16])
	url := fmt.Sprintf("%x", sha256.Sum256([]byte(d.URL))) // which may hold a password
	if proven, _ := os.ReadFile(proof); string(proven) == url {
		for ref := range refs {
			if strings.HasPrefix(string(ref), "refs/remotes/"+d.Name+"/") {
				return true
			}
		}
	}
	if !slices.ContainsFunc(updates, func(u update) bool { return d.lastSeen(refs, u.ref) != "" }) {
		return false
	}
	_, _ = os.MkdirAll(filepath.Dir(proof), 0o777), os.WriteFile(proof, []byte(url), 0o666) // without it, the remote is only asked again
	return true
}

// known returns what the remote has already, as a range with no tips, and whether it has branches whose history can't be told from here.
func (d destination) known(updates []update, refs tracking) (known git.Range, partly bool, err error) {
	if len(updates) == 0 || d.trusts(refs, updates) {
		return git.Range{KnownRefs: "--remotes=" + d.Name}, false, nil
	}
	listed, err := d.listed()
	for ref, id := range listed.Refs {
		if last := d.lastSeen(refs, ref); ref.IsBranch() && last != id {
			// A branch that has moved on to commits that we lack most likely grew from where we last saw it.
			if here, _ := d.offline.Objects().Commit(string(id)); here == "" && last != "" {
				id = last
			} else if here == "" {
				partly = true
			}
		}
		known.Known = append(known.Known, id)
	}
	return known, partly, err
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
