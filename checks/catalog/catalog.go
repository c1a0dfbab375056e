// Package catalog is the one list of built-in rules.
package catalog

import (
	"slices"

	"jiro/checks"
	"jiro/checks/push"
	"jiro/checks/repo"
)

// Rules returns the built-in rules, in the order that listings use.
func Rules() []*checks.Rule {
	return slices.Concat(structureRules(), proseRules(), secretRules(), shortcutRules(), messageRules(),
		[]*checks.Rule{&repo.ConflictMarker, &repo.ForeignLockfile, &repo.LargeFile, &repo.StaleAllow},
		[]*checks.Rule{&push.ForcePush, &push.ProtectedDelete, &push.TagMove, &push.DirectPush})
}
