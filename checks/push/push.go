// Package push holds the rules about what a push does to refs.
package push

import (
	"cmp"
	"fmt"

	"jiro/checks"
)

// ForcePush refuses an update that is not a fast-forward.
var ForcePush = checks.Rule{
	ID: "force-push", Group: checks.GroupPush, Severity: checks.Error, Scope: checks.Refs,
	Summary: "Never push over commits that the remote has",
	Why: "A push that is not a fast-forward drops commits from the remote, whether it is spelled --force, --force-with-lease or +ref. " +
		"Branches in push.allow_force may be rewritten, unless they are protected or the push drops another author's work.",
	Bad:   checks.Example{Text: "git reset --hard HEAD~3\ngit push --force origin main\n"},
	Good:  checks.Example{Text: "git revert HEAD~3..HEAD\ngit push origin main\n"},
	Check: checkForce,
}

// ProtectedDelete refuses the deletion of a protected branch.
var ProtectedDelete = checks.Rule{
	ID: "protected-delete", Group: checks.GroupPush, Severity: checks.Error, Scope: checks.Refs,
	Summary: "Never delete a protected branch",
	Why: "Deleting a shared branch loses its history as surely as a forced push, and push --mirror does it without being asked. " +
		"Protected by default: main, master, trunk, develop, release/** and the remote's default branch.",
	Bad:  checks.Example{Text: "git push origin --delete main\n"},
	Good: checks.Example{Text: "git push origin --delete my-merged-topic\n"},
	Check: func(p *checks.Pass) {
		if ref := p.Change.Ref; ref.Move == checks.Delete && protected(p) {
			p.Report(checks.Diagnostic{
				Message: "this push deletes the protected branch " + ref.Name,
				Hint:    "push only the branches that you mean to, and without --mirror or --prune; " + wayPast(ref, "protected-delete"),
			})
		}
	},
}

// TagMove refuses to move a published tag.
var TagMove = checks.Rule{
	ID: "tag-move", Group: checks.GroupPush, Severity: checks.Error, Scope: checks.Refs,
	Summary: "Never move a published tag",
	Why:     "Whoever fetched the tag keeps the old commit under its name, so one version comes to mean two things. A move forward counts too.",
	Bad:     checks.Example{Text: "git tag --force v1.0\ngit push --force origin v1.0\n"},
	Good:    checks.Example{Text: "git tag v1.0.1\ngit push origin v1.0.1\n"},
	Check: func(p *checks.Pass) {
		if ref := p.Change.Ref; ref.Tag && ref.Move != checks.Create && ref.Move != checks.Delete {
			p.Report(checks.Diagnostic{
				Message: "this push moves the published tag " + ref.Name,
				Hint:    "publish a new tag instead; " + wayPast(ref, "tag-move"),
			})
		}
	},
}

// DirectPush refuses any push to a protected branch.
var DirectPush = checks.Rule{
	ID: "direct-push", Group: checks.GroupPush, Severity: checks.Off, Scope: checks.Refs,
	Summary: "Push to a topic branch, never to a protected one",
	Why:     "For teams where a person reviews and merges every change.",
	Bad:     checks.Example{Text: "git push origin main\n"},
	Good:    checks.Example{Text: "git push origin HEAD:my-topic\n"},
	Check: func(p *checks.Pass) {
		if ref := p.Change.Ref; ref.Move != checks.Delete && protected(p) {
			p.Report(checks.Diagnostic{
				Message: "this push goes straight to the protected branch " + ref.Name,
				Hint:    fmt.Sprintf("push a topic branch for a person to merge: git push %s HEAD:my-topic", remote(ref)),
			})
		}
	},
}

func protected(p *checks.Pass) bool {
	ref := p.Change.Ref
	return ref.Branch && (ref.Default || p.Options.Push.Protects(ref.Name))
}

func remote(ref *checks.RefUpdate) string { return cmp.Or(ref.Remote, "origin") }

func wayPast(ref *checks.RefUpdate, rule checks.RuleID) string {
	if ref.Remote == "" {
		return "only the server's policy can allow it"
	}
	return fmt.Sprintf("if a person has decided on it, JIRO_SKIP=%s allows it once", rule)
}

func checkForce(p *checks.Pass) {
	ref := p.Change.Ref
	switch {
	case ref.Tag: // for tag-move
	case ref.Move == checks.Unrelated:
		p.Report(checks.Diagnostic{
			Message: fmt.Sprintf("the remote's %s has commits that are not here, and this push would lose them", ref.Name),
			Hint:    fmt.Sprintf("fetch first: git fetch %s, then rebase or merge, and push again", remote(ref)),
		})
	case ref.Move == checks.Rewrite:
		listed := ref.Branch && p.Options.Push.AllowForce.MatchBranch(ref.Name)
		if listed && !protected(p) && ref.OtherAuthor == "" {
			return
		}
		allow := wayPast(ref, "force-push")
		switch {
		case protected(p):
			allow = ref.Name + " is protected; " + allow
		case listed:
			allow = "push.allow_force does not cover dropping the work of " + ref.OtherAuthor + "; " + allow
		default:
			allow = "to allow rewriting a branch of your own, list it in push.allow_force in jiro.toml"
		}
		p.Report(checks.Diagnostic{
			Message: fmt.Sprintf("this push rewrites %s, and the remote would lose %s", ref.Name, commits(ref.LostCount)),
			Details: lost(ref),
			Hint:    fmt.Sprintf("keep them with git pull --rebase, undo with git revert, or push to a new branch; %s", allow),
		})
	}
}

func lost(ref *checks.RefUpdate) []string {
	var lines []string
	for _, commit := range ref.Lost {
		lines = append(lines, fmt.Sprintf("%s %s (%s)", commit.ID, commit.Subject, commit.Author))
	}
	if rest := ref.LostCount - len(ref.Lost); rest > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", rest))
	}
	return lines
}

func commits(n int) string {
	if n == 1 {
		return "1 commit"
	}
	return fmt.Sprintf("%d commits", n)
}
