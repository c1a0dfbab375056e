package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// note is how much the comments around a handler say about it.
type note uint8

const (
	noNote note = iota
	acknowledged
	explained
)

// noteOn weighs the comments in a handler and on its lines, and those just above it that speak of failure.
func (c *code) noteOn(h checks.Span) note {
	lines := span(c.line(h.Start).Start, c.line(h.End).End)
	if c.isIntroduced(h) {
		return explained
	}
	best, inTodo := noNote, false
	for i := c.CommentFrom(c.guardedStart(h.Start)); i < len(c.Comments) && c.Comments[i].Start < c.next(lines.End); i++ {
		comment := c.Comments[i]
		column := comment.Start - c.line(comment.Start).Start
		body := undecorated(c.text, comment, true, true).Of(c.text)
		// A TODO's sentence may run on over the next lines.
		if inTodo = isTodo(body) || inTodo && len(body) > 0 && isLower(body[0]) && c.next(c.Comments[i-1].End) > comment.Start; inTodo {
			continue
		}
		switch justAbove := c.next(comment.End) == c.next(lines.Start) && len(c.lead(comment.Start)) == 0; {
		case comment.Start > lines.End && (column <= c.indent(h.Start) || !c.is(lex.Python|lex.Ruby) || c.sees(h.End-len("end"), "end")):
			return best
		case comment.End > lines.Start, justAbove && !list("|if|suppress|").has(c.word(h.Start)) && c.at(h.Start) != '.', speaksOfFailure(proseOf(body)):
			best = max(best, weigh(c.Language, body))
		}
	}
	return best
}

// isIntroduced reports whether the comment above a try block of any length, or above the function that the block starts,
// says in so many words that it may fail.
func (c *code) isIntroduced(h checks.Span) bool {
	const failing list = "|try catch|best effort|can throw|may throw|might throw|never throw|never throws|not throw|can fail|may fail|might fail|" +
		"ignore errors|ignoring errors|ignore failures|errors are ignored|"
	end := c.previous(h.Start)
	if c.at(end) != '}' {
		return false
	}
	keyword, start := c.wordBefore(max(0, c.opener(end)))
	if brace := c.previous(start); c.at(brace) == '{' && c.at(c.previous(brace)) == ')' && c.next(h.End) == c.closer(brace) {
		start = c.nextOnLine(c.line(c.previous(brace)).Start)
	}
	return keyword == "try" && proseOf(c.text[max(c.previous(start)+1, start-reach/8):start]).says(failing) != ""
}

// speaksOfFailure reports whether a comment above a handler is about what may go wrong. "Log the error" only names a step.
func speaksOfFailure(comment prose) bool {
	const failure list = "|ignore|ignored|ignoring|ignorable|best effort|fail|fails|failure|failures|error|errors|exception|exceptions|raise|raises|throw|throws|" +
		"errored|try catch|catch to|rescue|safeguard|uncaught|unhandled|" +
		"swallow|suppress|silently|optional|don t care|never|may not|might not|rejected|rejection|rejections|échec|erreur|erreurs|"
	return prose(strings.ReplaceAll(string(comment), " log the error ", " ")).says(failure) != ""
}

// guardedStart returns where the comments above a handler's try begin, if that is near, or else those above its own line.
func (c *code) guardedStart(at int) int {
	const nearLines = 5
	start := c.nextOnLine(c.line(at).Start)
	if c.at(at) == '.' {
		start = c.promiseStart(at)
	}
	for line, n := start, 0; n < nearLines && line > 0; n++ {
		if list("|try|begin|do|").has(c.word(line)) {
			start = line
			break
		}
		line = c.nextOnLine(c.line(c.previous(line)).Start)
	}
	return max(c.line(c.previous(start)).End, at-reach) * min(1, c.previous(start)+1)
}

// promiseStart returns the start of the statement that a promise's .catch is in, which may be some lines above it.
func (c *code) promiseStart(at int) int {
	const nearLines = 5
	start := c.nextOnLine(c.line(at).Start)
	for n := 0; n < nearLines && c.previous(start) >= 0 && (c.at(start) == '.' || c.in(c.previous(start), "([") || c.sees(c.previous(start)-1, "=>")); n++ {
		start = c.nextOnLine(c.line(c.previous(start)).Start)
	}
	return start
}

// weigh says how much one comment explains. A pragma and code that was turned off explain nothing.
func weigh(language lex.Language, comment []byte) note {
	const nods list = "|ignore|ignored|ignoring|error|errors|exception|exceptions|it|all|any|the|just|here|do|nothing|noop|no|op|pass|skip|swallow|" +
		"fail|silent|silently|intentionally|ok|empty|on|ne|rien|à|faire|fait|ignorer|ignoré|ignorée|l|les|erreur|erreurs|"
	// "Handle the error here" and "for now" stand for work that was not done.
	const putsOff list = "|handle|later|for|now|gérer|plus|tard|"
	if isDisabledCall(language, comment) {
		return noNote
	}
	weight := noNote
	words := withoutPragmas(comment).words()
	for _, word := range words {
		if !nods.has(word) && !putsOff.has(word) {
			return explained
		}
		weight = acknowledged
	}
	if slices.ContainsFunc(words, putsOff.has) {
		return noNote
	}
	return weight
}

func isTodo(comment []byte) bool {
	marker, at := todoMarker(comment)
	return marker != "" && marker != "HACK" && at <= len("@") && (marker != "XXX" || len(comment) == len(marker)) ||
		bytes.HasPrefix(comment, []byte("jiro:"))
}

// isDisabledCall reports whether a comment is the report or the re-raise that the handler once had.
func isDisabledCall(language lex.Language, comment []byte) bool {
	return list("|raise|raise e|throw;|throw e|throw err|return err|").has(string(comment)) ||
		(bytes.HasSuffix(comment, []byte(")")) || bytes.HasSuffix(comment, []byte(";"))) && !bytes.Contains(comment, []byte(" (")) && shapeOf(language, comment) >= maybeCode
}

// withoutPragmas returns what a comment says besides its orders to tools, whose arguments are codes and dashed names.
func withoutPragmas(comment []byte) prose {
	const (
		tools list = "|noqa|nosec|nosonar|nosemgrep|nolint|nocov|noinspection|lgtm|pylint|pyright|mypy|ruff|flake8|type|pragma|rubocop|standard|eslint|biome|" +
			"oxlint|tslint|ts|istanbul|c8|v8|phpcs|phpstan|swiftlint|resharper|lint|"
		orders list = "|disable|ignore|next|once|no|cover|nocover|PyBroadException|EmptyGeneralCatchClause|"
	)
	said := proseOf(comment)
	if first, _, _ := strings.Cut(string(said[1:]), " "); !tools.has(first) {
		return said
	}
	fields := slices.DeleteFunc(strings.Fields(string(comment)), func(field string) bool {
		return strings.ContainsAny(field, "0123456789-_/:=[@") || tools.has(strings.ToLower(field)) || orders.has(strings.TrimSuffix(field, ","))
	})
	return proseOf([]byte(strings.Join(fields, " ")))
}
