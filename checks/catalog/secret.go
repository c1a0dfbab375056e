package catalog

import (
	"jiro/checks"
	"jiro/checks/secrets"
)

func secretRules() []*checks.Rule { return []*checks.Rule{&secrets.Secret, &secrets.PrivateKey} }
