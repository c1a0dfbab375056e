package posts

import (
	"fmt"

	"jiro/checks"
)

// HeadingOrder finds a heading that skips a level.
var HeadingOrder = checks.Rule{
	ID: "heading-order", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Go down one heading level at a time",
	Why: "Screen readers and tables of contents build an outline from the levels, and a skipped one reads as a missing section. " +
		"The first heading may have any level, since the layout supplies those above it.",
	Bad:  checks.Example{Path: examplePath, Text: "## Setup\n\n#### Linux\n"},
	Good: checks.Example{Path: examplePath, Text: "## Setup\n\n### Linux\n"},
	Check: func(p *checks.Pass) {
		above := 0
		for _, section := range p.Post.Outline {
			if section.Nested {
				if above > 0 {
					above = max(above, section.Level)
				}
				continue
			}
			if above > 0 && section.Level > above+1 {
				p.Report(checks.Diagnostic{
					Span: section.Span, Key: fmt.Sprintf("%d to %d", above, section.Level),
					Message: fmt.Sprintf("a level %d heading follows one of level %d", section.Level, above),
					Hint:    fmt.Sprintf("make it level %d", above+1),
				})
			}
			above = section.Level
		}
	},
}
