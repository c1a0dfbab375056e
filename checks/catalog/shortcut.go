package catalog

import (
	"jiro/checks"
	"jiro/checks/shortcuts"
)

func shortcutRules() []*checks.Rule {
	return []*checks.Rule{
		&shortcuts.TodoLater, &shortcuts.SwallowedError, &shortcuts.SQLInjection, &shortcuts.DebugLeftover, &shortcuts.DebugPrint,
		&shortcuts.CommentedCode, &shortcuts.TrivialTest, &shortcuts.FocusedTest, &shortcuts.ElidedCode,
	}
}
