package posts_test

import (
	"testing"

	"jiro/checks"
	"jiro/checks/ruletest"
)

func TestRules(t *testing.T) { ruletest.Run(t, checks.GroupContent) }
