package catalog

import (
	"jiro/checks"
	"jiro/checks/prose"
)

func proseRules() []*checks.Rule {
	return []*checks.Rule{&prose.PassiveVoice, &prose.AIPhrase, &prose.QuestionOpener}
}
