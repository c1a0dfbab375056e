package posts

import (
	"bytes"
	"fmt"
	"strings"

	"jiro/checks"
	"jiro/content"
)

// FootnoteUndefined finds a footnote reference that has no definition.
var FootnoteUndefined = checks.Rule{
	ID: "footnote-undefined", Group: checks.GroupContent, Severity: checks.Error, Scope: checks.Posts,
	Summary: "Define every footnote that the text cites",
	Why: "A reference with no definition is published as its raw brackets. Labels match in any case. Code and math are left alone, " +
		"and so is what reads as a regular expression, such as [^a-z]. What could be either is a warning. " +
		"List the labels that a plugin supplies in content.footnote_labels.",
	Bad:   checks.Example{Path: examplePath, Text: "It works.[^4]\n"},
	Good:  checks.Example{Path: examplePath, Text: "It works.[^4]\n\n[^4]: On my machine.\n"},
	Check: checkUndefinedNotes,
}

// FootnoteDuplicate finds a label that is defined twice.
var FootnoteDuplicate = checks.Rule{
	ID: "footnote-duplicate", Group: checks.GroupContent, Severity: checks.Error, Scope: checks.Posts,
	Summary: "Give each footnote a label of its own",
	Why:     "Of two definitions with one label, in any case, readers see only one, and some citations lead to the wrong note.",
	Bad:     checks.Example{Path: examplePath, Text: "Fast[^1] and small.[^1]\n\n[^1]: 2 ms.\n[^1]: 9 MB.\n"},
	Good:    checks.Example{Path: examplePath, Text: "Fast[^1] and small.[^2]\n\n[^1]: 2 ms.\n[^2]: 9 MB.\n"},
	Check:   checkDuplicateNotes,
}

// FootnoteUnused finds a definition that nothing cites.
var FootnoteUnused = checks.Rule{
	ID: "footnote-unused", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Cite every footnote that the post defines",
	Why:     "Engines drop a note that nothing cites, so its text is never published. A citation from a note counts.",
	Bad:     checks.Example{Path: examplePath, Text: "It works.\n\n[^4]: On my machine.\n"},
	Good:    checks.Example{Path: examplePath, Text: "It works.[^4]\n\n[^4]: On my machine.\n"},
	Check:   checkUnusedNotes,
}

// suppliedNotes returns the ids of the notes that the site's plugins look after.
func suppliedNotes(p *checks.Pass) map[string]bool {
	ids := map[string]bool{}
	for _, label := range p.Options.Content.FootnoteLabels {
		ids[content.NoteID(label)] = true
	}
	return ids
}

func checkUndefinedNotes(p *checks.Pass) {
	if len(p.Post.Citations) == 0 {
		return
	}
	defined := suppliedNotes(p)
	for _, note := range p.Post.Notes {
		defined[note.ID] = true
	}
	for _, citation := range p.Post.Citations {
		if defined[citation.ID] || citation.Indirect {
			continue
		}
		label := string(citation.Label.Of(p.Text))
		d := checks.Diagnostic{
			Span: citation.Label, Key: citation.ID,
			Message: label + " has no definition", Hint: "add a line that starts with " + label + ":",
		}
		switch readLabel(p.Text, citation.Label) {
		case asClass:
			continue
		case asEither:
			d.Doubtful, d.Hint = true, d.Hint+", or put it in backticks if it is a regular expression"
		case asNote:
		}
		p.Report(d)
	}
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func checkDuplicateNotes(p *checks.Pass) {
	firstLine := map[string]int{}
	line, at := 1, 0
	for _, note := range p.Post.Notes {
		line, at = line+bytes.Count(p.Text[at:note.Label.Start], []byte{'\n'}), note.Label.Start
		if firstLine[note.ID] == 0 {
			firstLine[note.ID] = line
			continue
		}
		p.Report(checks.Diagnostic{
			Span: note.Label, Key: note.ID,
			Message: fmt.Sprintf("%s is already defined on line %d", note.Label.Of(p.Text), firstLine[note.ID]),
			Hint:    "give this note and its citations another label, or delete it",
		})
	}
}

func checkUnusedNotes(p *checks.Pass) {
	if len(p.Post.Notes) == 0 {
		return
	}
	// A note that cites itself counts too: that is how authors have Hugo list a source that the text does not cite.
	cited := suppliedNotes(p)
	for _, citation := range p.Post.Citations {
		cited[citation.ID] = true
	}
	for _, note := range p.Post.Notes {
		if cited[note.ID] {
			continue
		}
		cited[note.ID] = true // a second definition is another rule's
		label := string(note.Label.Of(p.Text))
		p.Report(checks.Diagnostic{
			Span: note.Label, Key: note.ID,
			Message: label + " is never cited", Hint: "put " + label + " in the text, or delete the note",
		})
	}
}
