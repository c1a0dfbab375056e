package catalog

import (
	"jiro/checks"
)

func proseRules() []*checks.Rule { return []*checks.Rule{} }
