package catalog

import (
	"jiro/checks"
	"jiro/checks/shortcuts"
)

func shortcutRules() []*checks.Rule { return []*checks.Rule{&shortcuts.TodoLater} }
