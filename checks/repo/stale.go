package repo

import "jiro/checks"

// StaleAllow finds a jiro:allow comment that has nothing to allow.
var StaleAllow = checks.Rule{
	ID: "stale-allow", Group: checks.GroupRepo, Severity: checks.Warning, Scope: checks.Sources, Last: true,
	Summary: "Remove a jiro:allow comment that lets nothing past",
	Why: "An exception that outlives its cause waits to hide the next fault on its line, and a mistyped one never worked. " +
		"Markdown is left alone, since it may be showing the comment to its readers.",
	Bad:     checks.Example{Path: "app.py", Text: "retry()  # jiro:allow todo-latter -- the vendor's bug\n"},
	Good:    checks.Example{Path: "app.py", Text: "retry()\n"},
	Applies: func(path string) bool { return !checks.IsMarkdown(path) },
	Check: func(p *checks.Pass) {
		if len(p.Allows()) == 0 || p.Lexed() == nil {
			return
		}
		for _, allow := range p.UnusedAllows() {
			if allow.Reason == "" { // prose about the comment, or one that a finding's hint will mend
				continue
			}
			message := "this comment lets nothing past"
			if err := p.Known(allow.Rules...); err != nil {
				message = err.Error()
			}
			p.Report(checks.Diagnostic{Span: allow.Span, Message: message, Hint: "mend the comment, or delete it"})
		}
	},
}
