// Package posts holds the rules of the group "content" that judge a post's structure.
package posts

import (
	"bytes"
	"regexp"

	"jiro/checks"
)

// FootnoteUndefined finds a footnote reference that has no definition.
var FootnoteUndefined = checks.Rule{
	ID: "footnote-undefined", Group: checks.GroupContent, Severity: checks.Error, Scope: checks.Posts,
	Summary: "Define every footnote that the text cites",
	Why:     "A reference with no definition is published as its raw brackets.",
	Bad:     checks.Example{Path: "content/a.md", Text: "It works.[^4]\n"},
	Good:    checks.Example{Path: "content/a.md", Text: "It works.[^4]\n\n[^4]: On my machine.\n"},
	Check: func(p *checks.Pass) {
		for _, block := range p.Post.Prose {
			for _, at := range regexp.MustCompile(`\[\^[^\]\s]+\]`).FindAllIndex(block.Text, -1) {
				if label := string(block.Text[at[0]:at[1]]); !bytes.Contains(p.Text, []byte("\n"+label+":")) {
					p.Report(checks.Diagnostic{
						Span: block.Source(at[0], at[1]), Key: label,
						Message: label + " has no definition", Hint: "add a line that starts with " + label + ":",
					})
				}
			}
		}
	},
}
