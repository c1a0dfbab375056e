// Package shortcuts holds the rules of the group "shortcuts": what hurried people and coding agents leave behind.
package shortcuts

import (
	"bytes"
	"fmt"
	"slices"

	"jiro/checks"
)

// TodoLater finds comments that put work off.
var TodoLater = checks.Rule{
	ID: "todo-later", Group: checks.GroupShortcuts, Severity: checks.Error, Scope: checks.Sources,
	Summary: "Do the work now, or give the TODO a ticket",
	Why: "Work put off with no ticket is forgotten, and the stopgap ships. This rule finds a TODO or FIXME that defers, " +
		`with words such as "later", "temporary", "for now" or "plus tard", and any comment marked HACK. ` +
		"A plain TODO passes, as does one with a ticket or a URL, and text in a string.",
	Bad:   checks.Example{Path: "app.py", Text: "# TODO: fix later\n"},
	Good:  checks.Example{Path: "app.py", Text: "# TODO(PAY-12): retry on timeouts\n"},
	Check: checkTodos,
}

// maxNoteLines is how far a note is read past its marker.
const maxNoteLines = 6

func checkTodos(p *checks.Pass) {
	// Other rules read the comments anyway, and reading those costs less than searching the whole text.
	lines := commentLines(p)
	for i, line := range lines {
		body := line.body.Of(p.Text)
		marker, at := todoMarker(body)
		if marker == "" || isInExample(p.Text, line, at) || line.follows && at == 0 && isReferredTo(lines[i-1].body.Of(p.Text), body[min(len(body), len(marker)):]) {
			continue
		}
		// A ticket may be anywhere in the paragraph, but the words that defer must be in the note's own sentences.
		paragraph := paragraphOf(p.Text, lines[i:min(len(lines), i+maxNoteLines)])
		note := span(line.body.Start+at, line.body.End)
		for _, next := range paragraph[1:] {
			if !continuesNote(note.Of(p.Text), next.body.Of(p.Text)) {
				break
			}
			note.End = next.body.End
		}
		message := "this comment marks a hack"
		if !isHack(body[at:], marker) {
			phrase := deferralOf(body[:at], note.Of(p.Text))
			if phrase == "" {
				continue
			}
			message = fmt.Sprintf("this %s puts work off (%q)", marker, phrase)
		}
		if !isTracked(p.Text, lines, i, i+len(paragraph)) {
			p.Report(checks.Diagnostic{
				Span: note, Message: message, Key: string(proseOf(note.Of(p.Text))),
				Hint: "do it now, or name a ticket: " + marker + "(#123)",
			})
		}
	}
}

// paragraphOf returns the first lines, up to a gap or to the next note.
func paragraphOf(text []byte, lines []commentLine) []commentLine {
	for i := 1; i < len(lines); i++ {
		body := lines[i].body.Of(text)
		if !lines[i].follows || len(body) == 0 {
			return lines[:i]
		}
		// Some start every line of a note with XXX.
		rest, repeats := bytes.CutPrefix(body, []byte("XXX "))
		goesOn := repeats && isLower(rest[0]) && bytes.HasPrefix(lines[0].body.Of(text), []byte("XXX "))
		if marker, _ := todoMarker(body); marker != "" && (!goesOn || !hasTicket(body)) {
			return lines[:i]
		}
	}
	return lines
}

// deferralOf returns the words by which a note, or the lead before it on its line, puts work off: "Returns nothing for now. TODO".
func deferralOf(lead, note []byte) string {
	if phrase := deferral(unquoted(note)); phrase != "" || len(lead) == 0 {
		return phrase
	}
	// Before a note that has a sentence of its own, "later" belongs to another.
	const sentence = 5 // words
	phrase := deferral(lead)
	if phrase == "later" && bytes.Count(note, []byte(" ")) >= sentence && !slices.ContainsFunc(proseOf(lead).words(), work.has) {
		return ""
	}
	return phrase
}

// isReferredTo reports whether a marker that starts a line is in a sentence about a note: "see the" and then "FIXME in that function".
func isReferredTo(above, rest []byte) bool {
	return list("|a|the|").has(lastWord(above)) && len(rest) > 1 && rest[0] == ' ' && isLower(rest[1])
}

// isHack reports whether a note is marked as a hack, first or second: "FIXME HACK: …".
func isHack(note []byte, marker string) bool {
	if marker == "HACK" {
		return true
	}
	second, _ := todoMarker(bytes.TrimLeft(note[min(len(note), len(marker)):], ":/ "))
	return second == "HACK"
}

// isInExample reports whether a marker is in the comment of a line of code that a longer comment shows, set off by indenting.
func isInExample(text []byte, line commentLine, marker int) bool {
	margin, lead := text[line.whole.Start:line.body.Start], text[line.body.Start:line.body.Start+marker]
	return line.follows && list("|\t|   |").in(margin) && list("|#|//|").in(lead)
}

// continuesNote reports whether a line goes on with a note, and is not the next remark.
func continuesNote(note, line []byte) bool {
	if i := bytes.IndexAny(line, ":("); i > 0 && list("|NOTE|Note|NB|N.B.|WARNING|IMPORTANT|Remarque|").has(string(bytes.TrimSpace(line[:i]))) {
		return false
	}
	last := note[len(note)-1]
	return !isUpper(line[0]) && line[0] != '@' || last == ':' || last == ',' || len(note) > 55 || len(note) <= len("FIXME") ||
		bytes.HasPrefix(line, []byte("For now")) || bytes.HasPrefix(line, []byte("Pour l"))
}

// unquoted returns a note without what it quotes, such as the label of a "remind me later" button, or the keyword 'TEMPORARY'.
func unquoted(note []byte) []byte {
	kept := make([]byte, 0, len(note))
	for at := 0; at < len(note); at++ {
		length := -1
		switch rest := note[at+1:]; note[at] {
		case '"':
			length = bytes.IndexByte(rest, '"')
		case '\'', '`':
			if i := slices.IndexFunc(rest, func(b byte) bool { return !isUpper(b) }); i > 1 && rest[i] == note[at] {
				length = i
			}
		}
		if length < 0 {
			kept = append(kept, note[at])
		} else {
			kept, at = append(kept, " _ "...), at+length+1
		}
	}
	return kept
}
