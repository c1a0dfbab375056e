package catalog

import (
	"jiro/checks"
	"jiro/checks/message"
)

func messageRules() []*checks.Rule {
	return []*checks.Rule{&message.Hedging, &message.AICoauthor, &message.ConventionalCommit}
}
