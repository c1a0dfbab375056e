package posts

import (
	"bytes"
	"fmt"
	"strings"

	"jiro/checks"
	"jiro/content"
)

// CodeFenceUnclosed finds a fence that has no closing marker.
var CodeFenceUnclosed = checks.Rule{
	ID: "code-fence-unclosed", Group: checks.GroupContent, Severity: checks.Error, Scope: checks.Posts,
	Summary: "Close every code fence",
	Why: "An open fence turns the rest of the post into code. It is only a warning where the end of a list item or quotation closes " +
		"the fence, or where the marker of a later fence seems to.",
	Bad:   checks.Example{Path: examplePath, Text: "```sh\nmake\n\nThen wait.\n"},
	Good:  checks.Example{Path: examplePath, Text: "```sh\nmake\n```\n\nThen wait.\n"},
	Check: checkUnclosedFences,
}

// CodeFenceLanguage finds a fence that names no language.
var CodeFenceLanguage = checks.Rule{
	ID: "code-fence-language", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Name the language of every code fence",
	Why:     "Code with no language is not highlighted, or is highlighted as the wrong one. Output and diagrams can say text.",
	Bad:     checks.Example{Path: examplePath, Text: "```\nmake\n```\n"},
	Good:    checks.Example{Path: examplePath, Text: "```sh\nmake\n```\n"},
	Check: func(p *checks.Pass) {
		for _, fence := range p.Post.Fences {
			if !namesLanguage(string(fence.Info.Of(p.Text))) {
				marker := string(fence.Marker.Of(p.Text))
				// All such fences share a key, so that editing the code of one does not make it new.
				p.Report(checks.Diagnostic{
					Span: fence.Marker, Key: "fence", Message: "the code fence names no language",
					Hint: "add one, as in " + marker + "sh, or " + marker + "text for plain output",
				})
			}
		}
	},
}

// namesLanguage reports whether what follows a fence's marker is more than options, such as title="a" or {1,3}.
func namesLanguage(info string) bool {
	name, _, assigned := strings.Cut(info, "=")
	return strings.Trim(info, "{}0123456789,- ") != "" && (!assigned || name != "title" && name != "filename" || strings.Contains(info, "lang"))
}

func checkUnclosedFences(p *checks.Pass) {
	for _, fence := range p.Post.Fences {
		if fence.End == content.ClosingMarker && fence.Swallowed.Len() == 0 {
			continue
		}
		marker := string(fence.Marker.Of(p.Text))
		d := checks.Diagnostic{
			Span: fence.Opener, Key: string(fence.Opener.Of(p.Text)),
			Message: "the code fence is never closed", Hint: "add a line with only " + marker + " where the code ends",
		}
		switch fence.End {
		case content.EndOfFile:
		case content.EndOfContainer:
			d.Doubtful, d.Message = true, "the code fence is not closed within its list item, quotation or note"
			d.Hint = "indent the code and a closing " + marker + " as far as this line"
		case content.ClosingMarker:
			below := bytes.Count(p.Text[fence.Opener.Start:fence.Swallowed.Start], []byte{'\n'})
			d.Doubtful, d.Message = true, fmt.Sprintf("the code fence is still open where another starts, %d lines below", below)
			d.Hint += ", or use a longer marker to show one fence inside another"
		}
		p.Report(d)
	}
}
