// Package secrets holds the rules of the group "secrets".
package secrets

import "jiro/checks"

// Secret finds tokens and passwords.
var Secret = checks.Rule{
	ID: "secret", Group: checks.GroupSecrets, Severity: checks.Error, Scope: checks.Texts | checks.Messages, EveryCommit: true,
	Summary: "Keep tokens and passwords out of the repository",
	Why:     "What is pushed stays in every clone.",
	Bad:     checks.Example{Text: "token = \"ghp_********\"\n"},
	Good:    checks.Example{Path: "app.py", Text: "token = os.environ[\"GITHUB_TOKEN\"]\n"},
	Check: func(p *checks.Pass) {
		for _, match := range p.Secrets() {
			p.Report(checks.Diagnostic{Span: match.Span, Key: string(match.Span.Of(p.Text)), Message: match.Kind, Hint: "move it out of the repository"})
		}
	},
}
