package shortcuts

import (
	"bytes"
	"strings"

	"jiro/internal/lex"
)

// isTracked reports whether the note in lines[start:end] has a ticket: in it, or on a line that only cites one,
// just above it or as the next paragraph.
func isTracked(text []byte, lines []commentLine, start, end int) bool {
	for i := start; i < end; i++ {
		body := lines[i].body.Of(text)
		// Not these: an address in code that is commented out, and a new comment under one that ends a line of code.
		isApart := i > start && (list(`|"http|'http|`).in(body) || !lines[start].alone && isUpper(body[0]) && !isCitation(body))
		// "Issue" may end the line above its number.
		if !isApart && (hasTicket(body) || i > start && isDigit(body[0]) && namesIssue([]byte(lastWord(lines[i-1].body.Of(text))+" "+string(body)))) {
			return true
		}
	}
	if end+1 < len(lines) && lines[end].follows && lines[end].body.Len() == 0 && lines[end+1].follows {
		below, isIntroduced := lines[end+1].body.Of(text), text[lines[end-1].body.End-1] == ':'
		if isIntroduced && hasTicket(below) || isCitation(below) && citesIssue(below) {
			return true
		}
	}
	if isLinkedBelow(text, lines, start, end) {
		return true
	}
	// A link to documentation above a note is about the code, and says nothing of the work.
	for i := start - 1; i >= max(0, start-maxNoteLines) && lines[i+1].follows && lines[i].alone && isCitation(lines[i].body.Of(text)); i-- {
		if citesIssue(lines[i].body.Of(text)) {
			return true
		}
	}
	return false
}

// isLinkedBelow reports whether a note opens a comment whose further prose has a URL, before any other note or code.
func isLinkedBelow(text []byte, lines []commentLine, start, end int) bool {
	if !lines[start].alone || lines[start].follows && lines[start-1].body.Len() > 0 {
		return false
	}
	for i := end; i < min(len(lines), start+2*maxNoteLines) && lines[i].follows; i++ {
		body := lines[i].body.Of(text)
		if marker, _ := todoMarker(body); marker != "" || list(`|"http|'http|);|`).in(body) {
			return false
		}
		if hasURL(body) {
			return lines[i-1].body.Len() > 0 || !isCitation(body) // one that stands apart is for the code
		}
	}
	return false
}

// isCitation reports whether a line has a ticket or a URL, and says no more than "see".
func isCitation(line []byte) bool {
	const pointers list = "|see|also|ref|refs|reference|cf|link|tracked|tracking|related|blocked|upstream|workaround|issue|bug|ticket|pr|jira|github|" +
		"in|at|by|on|to|for|more|details|context|voir|aussi|suivi|dans|"
	if len(line) > reach/16 || !hasTicket(line) {
		return false
	}
	for field := range bytes.FieldsSeq(line) {
		if marker, _ := todoMarker(field); marker != "" && !hasURL(field) {
			return false
		}
		word := strings.ToLower(string(bytes.Trim(field, ":.,()-")))
		if word != "" && !pointers.has(word) && !isDigit(word[0]) && !hasTicket(field) {
			return false
		}
	}
	return true
}

// citesIssue reports whether a line names an issue, or links to one.
func citesIssue(line []byte) bool {
	if !hasURL(line) {
		return namesIssue(line)
	}
	return bytes.ContainsAny(line, "0123456789") &&
		list("|/issues/|/issue/|go/issue|/pull/|/merge_requests/|/browse/|/ticket/|/bug/|/bugs/|://bugs.|show_bug|crbug.com|/work_items/|/_workitems/|").in(line)
}

// hasTicket reports whether a note names an issue or holds a URL.
func hasTicket(note []byte) bool { return hasURL(note) || namesIssue(note) }

func hasURL(note []byte) bool { return list("|://|www.|.com/|.org/|.dev/|.io/|go/issue|").in(note) }

func namesIssue(note []byte) bool {
	for at := 1; at < len(note); at++ {
		if !isDigit(note[at]) || isDigit(note[at-1]) {
			continue
		}
		digits := len(note[at:]) - len(bytes.TrimLeft(note[at:], "0123456789"))
		separator, end := note[at-1], at
		if !lex.IsWord(separator) {
			end--
		}
		start := end
		for start > 0 && lex.IsWord(note[start-1]) {
			start--
		}
		word := string(note[start:end])
		switch {
		case separator == '#' && !isOrdinalOrColour(note[:at-1], note[at+digits:]), separator == '!' && word == "",
			list("|issue|issues|bug|ticket|pr|cl|gh|bpo|jira|trac|bz|").has(strings.ToLower(word)), digits > 1 && list("|task|story|").has(strings.ToLower(word)),
			separator == '(' && digits > 1 && !isYear(note[at:at+digits]) && note[min(at+digits, len(note)-1)] == ')' && list("|TODO|FIXME|HACK|").has(word),
			separator == '/' && word == "b" && digits > 3, word == "T" && end == at && digits > 3, // Google's and Phabricator's
			end == at && digits > 2 && isProjectKey(word, false) && lastWord(bytes.TrimRight(note[max(0, start-len(" see ")):start], " ")) == "see",
			separator == '-' && isProjectKey(word, start > 0 && note[start-1] == '('):
			return true
		}
	}
	return false
}

// isOrdinalOrColour reports whether the text around a hash sign and its number make it "step #2" or "#00ff00".
func isOrdinalOrColour(before, after []byte) bool {
	before = bytes.TrimRight(before[max(0, len(before)-len(" couleur ")):], " ")
	return len(after) > 0 && (after[0]|0x20)-'a' < 6 || list("|step|option|phase|part|color|colour|étape|couleur|").has(lastWord(before))
}

// isYear reports whether a number reads as the year in which a note was written or is due.
func isYear(number []byte) bool {
	return len(number) == len("2025") && "2015" <= string(number) && string(number) <= "2035"
}

// isProjectKey reports whether word-123 is a ticket, as in PAY-12, and not a standard, as in UTF-8.
func isProjectKey(word string, bracketed bool) bool {
	const standards list = "|UTF|UCS|SHA|ISO|AES|RSA|MD|CRC|RFC|PEP|IEEE|HTTP|TLS|BASE|LATIN|CP|COVID|GPT|ES|X86|"
	capitals := strings.ToUpper(word)
	return len(word) > 1 && !isDigit(word[0]) && (len(word) > 2 || !isDigit(word[1])) && (word == capitals || bracketed) && !standards.has(capitals)
}
