package repo

import (
	"bytes"

	"jiro/checks"
	"jiro/internal/lex"
)

// ConflictMarker finds a merge conflict that nobody resolved.
var ConflictMarker = checks.Rule{
	ID: "conflict-marker", Group: checks.GroupRepo, Severity: checks.Error, Scope: checks.Texts,
	Summary: "Resolve merge conflicts before committing",
	Why: "Git commits a conflicted file as soon as it is staged, markers and all. The rule finds whole conflicts, and the labelled " +
		"first or last marker of a half-resolved one, even once indented in code. " +
		"A line of equals signs alone underlines a heading, and passes. " +
		"A conflict in a Markdown code block may be an example, and is a warning, except in the commit that ends a merge or a pick.",
	Bad:   checks.Example{Path: "app.py", Text: "<<<<<<< HEAD\nlimit = 10\n=======\nlimit = 20\n>>>>>>> topic\n"},
	Good:  checks.Example{Path: "app.py", Text: "limit = 20\n"},
	Check: checkConflicts,
}

const markerSize = 7

func checkConflicts(p *checks.Pass) {
	if !bytes.Contains(p.Text, []byte("<<<<<<<")) && !bytes.Contains(p.Text, []byte(">>>>>>>")) {
		return
	}
	var (
		open       *marker // the first marker of the conflict that the scan is in
		divided    bool
		fenced     bool
		isMarkdown = checks.IsMarkdown(p.Path)
	)
	report := func(first marker, end int) {
		p.Report(checks.Diagnostic{
			Span: checks.Span{Start: first.span.Start, End: end}, Doubtful: first.fenced && !p.Changeset.Resolves,
			Message: "a merge conflict was left unresolved", Hint: "keep the lines that you want, and delete the markers",
		})
	}
	reportAlone := func(m *marker) {
		if m != nil && m.labelled && !m.fenced {
			report(*m, m.span.End)
		}
	}
	at := 0
	for line := range bytes.Lines(p.Text) {
		text := bytes.TrimRight(line, "\r\n")
		m := marker{span: checks.Span{Start: at, End: at + len(text)}, fenced: fenced}
		at += len(line)
		if trimmed := bytes.TrimLeft(text, " "); isMarkdown && (bytes.HasPrefix(trimmed, []byte("```")) || bytes.HasPrefix(trimmed, []byte("~~~"))) {
			fenced = !fenced
		}
		if code := bytes.TrimLeft(text, " \t"); len(code) < len(text) && isMisplacedInCode(p.File, m.span.End-len(code)) {
			text = code // an editor indented the markers with the rest
		}
		switch m.read(text) {
		case '<':
			reportAlone(open)
			open, divided = new(m), false
		case '=':
			divided = divided || open != nil && m.size == open.size
		case '>':
			if open != nil && divided && m.size == open.size {
				report(*open, m.span.End)
				open = nil
			} else if open == nil && (!isMarkdown || m.oneWord) { // in Markdown, seven of them also nest block quotes
				reportAlone(&m)
			}
		}
	}
	reportAlone(open)
}

// isMisplacedInCode reports whether a run of conflict signs starts at the offset, in a program and outside its strings and comments.
func isMisplacedInCode(file *checks.File, at int) bool {
	signs := string(file.Text[at:min(len(file.Text), at+markerSize)])
	if signs != "<<<<<<<" && signs != "=======" && signs != ">>>>>>>" {
		return false
	}
	lexed := file.Lexed()
	return lexed != nil && !lexed.Language.Is(lex.Markdown|lex.Markup|lex.Other) && lexed.Skeleton()[at] == signs[0]
}

// marker is a line that starts with a run of one conflict sign.
type marker struct {
	span checks.Span
	size int // seven, unless the conflict-marker-size attribute says otherwise
	// labelled is set for a marker of the usual size with a name after it, as git writes them.
	labelled, oneWord, fenced bool
}

// read returns the line's sign, or zero if it is not a marker.
func (m *marker) read(line []byte) byte {
	if len(line) < markerSize || line[0] < '<' || line[0] > '>' {
		return 0
	}
	sign, label := line[0], bytes.TrimLeft(line, string(line[:1]))
	m.size = len(line) - len(label)
	if m.size < markerSize || len(label) > 0 && (label[0] != ' ' || sign == '=') {
		return 0
	}
	label = bytes.TrimSpace(label)
	m.labelled = m.size == markerSize && len(label) > 0 && !bytes.ContainsAny(label[len(label)-1:], "<>")
	m.oneWord = !bytes.Contains(label, []byte(" "))
	return sign
}
