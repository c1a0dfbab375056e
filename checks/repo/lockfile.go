// Package repo holds the rules of the group "repo", about what does not belong in a repository whatever its language.
package repo

import (
	"fmt"
	"path"
	"slices"

	"jiro/checks"
	"jiro/internal/lockfile"
)

// ForeignLockfile finds the trace of an install with the wrong package manager.
var ForeignLockfile = checks.Rule{
	ID: "foreign-lockfile", Group: checks.GroupRepo, Severity: checks.Error, Scope: checks.Entries,
	Summary: "Use the repository's own package manager",
	Why: "Two lockfiles pin two sets of versions, and which one counts depends on who installs. The rule finds a new Node or Python " +
		"lockfile beside another manager's, inside its workspace, or against packageManager in package.json. " +
		"A switch that removes the old lockfile passes.",
	Bad:  checks.Example{Text: "npm install left-pad    # beside pnpm-lock.yaml\ngit add package-lock.json\n"},
	Good: checks.Example{Text: "pnpm add left-pad\ngit add pnpm-lock.yaml\n"},
	Applies: func(file string) bool {
		_, is := lockfile.Named(file)
		return is
	},
	Check: func(p *checks.Pass) {
		if p.Change.Status == checks.Modified || p.Changeset.Tree == nil {
			return
		}
		lock, _ := lockfile.Named(p.Path)
		owner, err := otherOwner(p.Changeset.Tree, path.Dir(p.Path), lock)
		if err != nil {
			p.Fail(err)
		}
		if owner != nil && (p.Change.Status != checks.Moved || path.Dir(owner.Path) == path.Dir(p.Path) && !moved(p.Changeset, owner.Path)) {
			remedy := "remove " + owner.Path
			if owner.Declared {
				remedy = "change packageManager in " + owner.Path
			}
			p.Report(checks.Diagnostic{
				Message: fmt.Sprintf("%s belongs to %s, but %s says that this project uses %s", lock.Name, lock.Manager, owner.Path, owner.Manager),
				Hint:    fmt.Sprintf("delete it and install with %s; to switch managers, %s in the same commit", owner.Manager, remedy),
			})
		}
	},
}

// moved reports whether the changeset only moves the file, as when a whole project moves with both of its lockfiles.
func moved(set *checks.Changeset, file string) bool {
	return slices.ContainsFunc(set.Changes, func(c checks.Change) bool { return c.Path == file && c.Status == checks.Moved })
}

// otherOwner returns the sign that the folder's project belongs to another manager than the lockfile's.
// A folder further up counts only if it makes this one part of its workspace: a docs site or an example may well use another.
func otherOwner(tree checks.Tree, dir string, lock lockfile.Lockfile) (*lockfile.Claim, error) {
	for at := dir; ; at = path.Dir(at) {
		governs, err := at == dir, error(nil)
		if !governs && lock.Ecosystem == lockfile.Node {
			governs, err = lockfile.InWorkspace(tree, at, dir)
		}
		var claims []lockfile.Claim
		if governs {
			claims, err = lockfile.Claims(tree, at, lock.Ecosystem)
		}
		if i := slices.IndexFunc(claims, func(c lockfile.Claim) bool { return c.Manager != lock.Manager }); i >= 0 && err == nil {
			return &claims[i], nil
		}
		if err != nil || len(claims) > 0 && claims[0].Declared || at == path.Dir(at) || path.Base(at) == ".." {
			return nil, err
		}
	}
}
