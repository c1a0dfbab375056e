package catalog

import (
	"jiro/checks"
	"jiro/checks/posts"
)

func structureRules() []*checks.Rule { return []*checks.Rule{&posts.FootnoteUndefined} }
