package secrets_test

import (
	"testing"

	"jiro/checks"
	"jiro/checks/ruletest"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, checks.GroupSecrets) }
