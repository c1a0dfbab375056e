package catalog

import (
	"jiro/checks"
)

func messageRules() []*checks.Rule { return []*checks.Rule{} }
