package shortcuts

import (
	"bytes"
	"strings"

	"jiro/internal/lex"
)

// hasTicket reports whether a note names an issue or holds a URL.
func hasTicket(note []byte) bool {
	if list("|://|www.|.com/|.org/|.dev/|.io/|go/issue|").in(note) {
		return true
	}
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
			list("|issue|issues|bug|ticket|pr|cl|gh|bpo|jira|").has(strings.ToLower(word)), digits > 1 && list("|task|story|").has(strings.ToLower(word)),
			separator == '(' && digits > 1 && !isYear(note[at:at+digits]) && note[min(at+digits, len(note)-1)] == ')' && list("|TODO|FIXME|HACK|").has(word),
			separator == '/' && word == "b" && digits > 3, word == "T" && end == at && digits > 3, // Google's and Phabricator's
			separator == '-' && isProjectKey(word, start > 0 && note[start-1] == '('):
			return true
		}
	}
	return false
}

// isOrdinalOrColour reports whether the text around a hash sign and its number make it "step #2" or "#00ff00".
func isOrdinalOrColour(before, after []byte) bool {
	before = bytes.TrimRight(before[max(0, len(before)-len(" couleur ")):], " ")
	noun := strings.ToLower(string(before[bytes.LastIndexByte(before, ' ')+1:]))
	return len(after) > 0 && (after[0]|0x20)-'a' < 6 || list("|step|option|phase|part|color|colour|étape|couleur|").has(noun)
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
