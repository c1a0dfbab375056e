// Package shortcuts holds the rules of the group "shortcuts": what hurried people and coding agents leave behind.
package shortcuts

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"jiro/checks"
	"jiro/internal/lex"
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
		marker, at := todoMarker(line.body.Of(p.Text))
		if marker == "" || isInExample(p.Text, line, at) {
			continue
		}
		// A ticket may be anywhere in the paragraph, but the words that defer must be in the note's own sentences.
		end, paragraphEnd := line.body.End, line.body.End
		for _, next := range lines[i+1 : min(len(lines), i+maxNoteLines)] {
			if other, _ := todoMarker(next.body.Of(p.Text)); !next.follows || next.body.Len() == 0 || other != "" {
				break
			}
			if end == paragraphEnd && continuesNote(p.Text[line.body.Start+at:end], next.body.Of(p.Text)) {
				end = next.body.End
			}
			paragraphEnd = next.body.End
		}
		if hasTicket(p.Text[line.body.Start:paragraphEnd]) {
			continue
		}
		note := checks.Span{Start: line.body.Start + at, End: end}
		message := "this comment marks a hack"
		if !isHack(line.body.Of(p.Text)[at:], marker) {
			phrase := deferral(proseOf(unquoted(note.Of(p.Text))))
			if phrase == "" && at > 0 { // "Returns nothing for now. TODO"
				phrase = deferral(proseOf(p.Text[line.body.Start:note.Start]))
			}
			if phrase == "" {
				continue
			}
			message = fmt.Sprintf("this %s puts work off (%q)", marker, phrase)
		}
		p.Report(checks.Diagnostic{
			Span: note, Message: message, Key: string(proseOf(note.Of(p.Text))),
			Hint: "do it now, or name a ticket: " + marker + "(#123)",
		})
	}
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
	last := note[len(note)-1]
	return !isUpper(line[0]) && line[0] != '@' || last == ':' || last == ',' || len(note) > 55 || len(note) <= len("FIXME") ||
		bytes.HasPrefix(line, []byte("For now")) || bytes.HasPrefix(line, []byte("Pour l"))
}

// unquoted returns a note without what it puts in double quotes, such as the label of a "remind me later" button.
func unquoted(note []byte) []byte {
	var kept []byte
	for {
		before, rest, _ := bytes.Cut(note, []byte(`"`))
		_, after, closed := bytes.Cut(rest, []byte(`"`))
		if !closed {
			return append(kept, note...)
		}
		kept, note = append(append(kept, before...), " _ "...), after
	}
}

// todoMarker returns the marker that a comment's line has, in capitals, and its offset.
func todoMarker(line []byte) (string, int) {
	if marker := frenchMarker(line); marker != "" {
		return marker, 0
	}
	for _, spelling := range [...]string{"TO DO", "TO-DO", "TODOs:", "TODOS:", "FIX ME"} {
		if len(line) > len(spelling) && string(line[:len(spelling)]) == spelling && !lex.IsWord(line[len(spelling)]) {
			return strings.TrimSuffix(spelling, ":"), 0
		}
	}
	var end int
	for at := 0; at < len(line); at = end + 1 {
		for end = at; end < len(line) && lex.IsWord(line[end]); {
			end++
		}
		for _, marker := range [...]string{"TODO", "FIXME", "HACK", "XXX"} {
			if end-at == len(marker) && line[at]&^0x20 == marker[0] && strings.EqualFold(string(line[at:end]), marker) && isMarker(line, at, end, marker) {
				return marker, at
			}
		}
	}
	return "", 0
}

// frenchMarker returns the marker, such as "À FAIRE", that a line starts with, or "".
func frenchMarker(line []byte) string {
	for _, start := range [...]string{"À ", "à ", "A ", "a "} {
		rest, found := bytes.CutPrefix(line, []byte(start))
		if !found {
			continue
		}
		after := bytes.TrimLeftFunc(rest, unicode.IsLetter)
		verb := string(rest[:len(rest)-len(after)])
		capitals := strings.ToUpper(verb)
		// In lower case and with no colon, the words may be the middle of a sentence.
		labels := verb == capitals || start == "À " || bytes.HasPrefix(bytes.TrimLeftFunc(after, unicode.IsSpace), []byte(":"))
		if labels && list("|FAIRE|CORRIGER|REVOIR|").has(capitals) {
			return "À " + capitals
		}
	}
	return ""
}

// isMarker tells a word that labels a note from the same word in a sentence or in code.
func isMarker(line []byte, start, end int, marker string) bool {
	rest := bytes.TrimLeft(line[end:], " ")
	lead := bytes.TrimRight(line[:start], " \t@[(*-!#/\\")
	capitals := string(line[start:end]) == marker
	labels := bytes.HasPrefix(rest, []byte(":")) || bytes.HasPrefix(line[end:], []byte("(")) && !bytes.HasPrefix(rest, []byte("()"))
	switch {
	case start > 0 && line[start-1] == '.', bytes.HasPrefix(rest, []byte("()")), isQuoted(line, start):
		return false
	case marker == "HACK" || marker == "XXX" && len(lead) > 0:
		return marker == "HACK" && (capitals && len(lead) == 0 || labels && (capitals || len(lead) == 0 && rest[0] == ':'))
	case len(lead) == 0 && capitals:
		// "XXX HACK" is a hack, and "TODO comments are…" is about notes.
		return (marker != "XXX" || !bytes.HasPrefix(bytes.TrimLeft(rest, ": "), []byte("HACK"))) && !startsWithNoun(rest)
	case len(lead) == 0:
		return labels || marker != "XXX" && !startsWithNoun(rest)
	case !capitals && (bytes.HasSuffix(line[:start], []byte("# ")) || bytes.HasPrefix(bytes.TrimLeft(lead, "@"), []byte("ts-")) && !bytes.Contains(lead, []byte(" "))):
		return !startsWithNoun(rest) // a note of its own after a pragma
	default:
		return capitals && (labels || !endsWithArticle(lead) && !startsWithNoun(rest) && !bytes.HasPrefix(rest, []byte("in "))) || labels && rest[0] == ':' && !lex.IsWord(lead[len(lead)-1])
	}
}

func endsWithArticle(lead []byte) bool {
	word := lead[bytes.LastIndexByte(lead, ' ')+1:]
	return list("|a|an|the|this|that|any|each|every|no|or|of|as|with|like|un|le|").has(strings.ToLower(string(word)))
}

func startsWithNoun(rest []byte) bool {
	word, _, _ := bytes.Cut(rest, []byte(" "))
	return list("|list|lists|item|items|comments|app|marker|markers|entries|is|are|was|or|above|below|el|la|los|lo|").has(string(word))
}

const (
	deferrals list = "|for now|for the moment|for the time being|temporarily|" +
		"down the road|down the line|another time|another day|when i have time|when we have time|when there s time|" +
		"when there is time|if time permits|when time permits|next week|next sprint|stopgap|stop gap|quick fix|quickfix|quick hack|" +
		"quick and dirty|band aid|bandaid|come back to|in a follow up|in a followup|after launch|after the launch|after mvp|after the mvp|post mvp|" +
		"before release|before merge|before merging|before launch|before shipping|before prod|before production|before going live|" +
		"plus tard|pour l instant|pour le moment|temporairement|provisoire|provisoires|provisoirement|ultérieurement|ulterieurement|" +
		"en attendant|par la suite|quand j aurai le temps|quand on aura le temps|avant la prod|avant la mise en prod|avant la mise en production|"
	// These also foretell, as in "the format may change someday", and so count only early in a note.
	vagueTimes list = "|eventually|someday|some day|one day|at some point|in the future|in future|"
	stopgaps   list = "|fix|hack|workaround|solution|code|stub|mock|measure|patch|implementation|"
	// A temporary file is meant to be one.
	temporaryThings list = "|file|files|dir|dirs|directory|directories|folder|folders|variable|variables|var|vars|buffer|buffers|table|tables|" +
		"object|objects|register|registers|storage|space|array|slice|copy|copies|value|values|error|errors|failure|failures|redirect|redirects|" +
		"credentials|password|path|allocation|allocations|memory|string|list|node|name|results|result|type|fichier|fichiers|dossier|dossiers|répertoire|erreur|erreurs|"
)

// deferral returns the words by which a note puts its work off, or "".
func deferral(note prose) string {
	if phrase := note.says(deferrals); phrase != "" {
		return phrase
	}
	opening := note.words()
	opening = opening[:min(len(opening), openingWords)]
	if phrase := prose(" " + strings.Join(opening, " ") + " ").says(vagueTimes); phrase != "" && note.says("|might|may change|could change|exactly one day|by one day|than one day|") == "" {
		return phrase
	}
	words := slices.Concat([]string{"", ""}, note.words(), []string{"", ""})
	for i := 2; i < len(words)-2; i++ {
		before, word, after := words[i-1], words[i], words[i+1]
		defers := false
		switch word {
		case "later":
			defers = defersWithLater(words[:i], after)
		case "temporary":
			defers = i < openingWords && (defersWithTemporary(words[:i], words[i+1:]) || slices.Contains(words[i:], "until"))
		case "temporaire", "temporaires":
			defers = i < openingWords && !temporaryThings.has(before)
		case "temp", "tmp":
			defers = stopgaps.has(after) || i == firstWord && (after == "" || list("|remove|disable|disabled|until|only|bypass|").has(after))
		case "tomorrow", "demain": // and not "tomorrow's forecast"
			defers = after != "s" && !list("|de|and|et|or|ou|").has(before)
		case "un": // and not "ajouter un jour"
			if after == "jour" && !list("|ajouter|retirer|d|à|sur|").has(before) {
				return "un jour"
			}
		}
		if defers {
			return word
		}
	}
	return ""
}

// firstWord is the index of the word after a note's marker, in its words as deferral pads them.
const firstWord = 3

// defersWithTemporary tells "a temporary fix" from a temporary file, and from the noun.
func defersWithTemporary(lead, rest []string) bool {
	before, after := lead[len(lead)-1], rest[0]
	switch {
	case stopgaps.has(after):
		return true
	case len(lead) == firstWord:
		return !temporaryThings.has(after) || list("|value|values|password|credentials|name|path|").has(after)
	case temporaryThings.has(after), temporaryThings.has(rest[1]) && !list("|is|s|").has(before):
		return false
	case list("|a|the|").has(before) && list("|to|for|of|in|is|here|and|that|if|when|").has(after):
		return false
	default:
		return !list("|a|the|these|those|").has(before) || list("|remove|delete|replace|drop|is|s|just|only|todo|fixme|").has(lead[len(lead)-2])
	}
}

// openingWords is how far into a note an ambiguous word is still taken to be about the note's own work.
const openingWords = 20

// defersWithLater tells "fix later" from "3.9 or later", a version, and from "used later", a place in the program.
func defersWithLater(lead []string, after string) bool {
	const done list = "|fixed|removed|addressed|implemented|added|handled|improved|replaced|revisited|refactored|cleaned|deleted|optimized|solved|needed|"
	switch before := lead[len(lead)-1]; {
	case before == "in", before == "with": // "fill in later", but "with later dates"
		return after == "" || after == "on" || strings.HasPrefix(lead[len(lead)-2], "deal")
	case list("|or|and|the|no|called|run|happens|does|set|watch|retry|pay|").has(before), list("|than|versions|stages|passes|phase|phases|").has(after),
		list("|is|are|was|were|").has(before) && strings.HasSuffix(after, "ed"):
		return false
	case before == "a":
		return list("|date|time|point|stage|pr|commit|cl|change|release|version|").has(after)
	case strings.HasSuffix(before, "ed"):
		if lead[len(lead)-2] == "be" && list("|should|to|").has(lead[len(lead)-3]) && !list("|used|passed|processed|executed|").has(before) && after == "" {
			return true
		}
		return done.has(before) && lead[len(lead)-2] != "is" || len(lead) < 7 && before != "used"
	default:
		return len(lead) < openingWords || list("|this|it|that|up|fix|").has(before)
	}
}
