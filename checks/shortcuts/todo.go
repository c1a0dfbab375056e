// Package shortcuts holds the rules of the group "shortcuts".
package shortcuts

import (
	"bytes"

	"jiro/checks"
)

// TodoLater finds comments that put work off.
var TodoLater = checks.Rule{
	ID: "todo-later", Group: checks.GroupShortcuts, Severity: checks.Error, Scope: checks.Sources,
	Summary: "Do the work now, or give the TODO a ticket",
	Why:     "Work put off with no ticket is forgotten.",
	Bad:     checks.Example{Path: "app.py", Text: "# TODO: fix later\n"},
	Good:    checks.Example{Path: "app.py", Text: "# TODO(PAY-12): retry on timeouts\n"},
	Check: func(p *checks.Pass) {
		if p.Lexed() == nil {
			return
		}
		for _, comment := range p.Lexed().Comments {
			if text := comment.Of(p.Text); bytes.Contains(text, []byte("TODO")) && bytes.Contains(text, []byte("later")) {
				p.Report(checks.Diagnostic{Span: comment, Message: "this comment puts work off", Hint: "do it now, or add a ticket"})
			}
		}
	},
}
