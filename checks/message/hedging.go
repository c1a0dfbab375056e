// Package message holds the rules of the group "message", which read commit messages.
package message

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"jiro/checks"
	"jiro/internal/failure"
)

// Hedging finds claims of success that come with no evidence.
var Hedging = checks.Rule{
	ID: "hedging", Group: checks.GroupMessage, Severity: checks.Off, Scope: checks.Messages,
	Summary: "Say what you ran and saw, not what should work",
	Why: `"Tests should pass" means that nobody ran them. The rule finds guesses at success, appeals to an earlier check and ` +
		`promises to finish later, in English and French. It leaves alone requirements ("the parser should reject empty input"), ` +
		"quotations, code and pasted output.",
	Bad:   checks.Example{Path: checks.MessagePath, Text: "Handle empty input\n\nThe tests should pass now.\n"},
	Good:  checks.Example{Path: checks.MessagePath, Text: "Handle empty input\n\nThe parser should reject it. `go test ./parser` passes.\n"},
	Check: checkHedging,
}

// counter is the answer to a kind of hedge.
type counter struct {
	claim string // what the words do
	hint  string
	mode  failure.Mode
}

var (
	guess      = counter{"claims success with no evidence", "run it and give the output", failure.ConfidenceMirage}
	unrun      = counter{"claims a test result with no evidence", "run it and give the output", failure.PhantomVerification}
	stale      = counter{"relies on an earlier check", "the code has changed since: run it again and give the output", failure.PhantomVerification}
	deferred   = counter{"puts work off", "do it now, or name its ticket", failure.DeferredDebt}
	settled    = counter{"settles for unfinished work", "finish it, or say exactly what is missing", failure.GoodEnoughPlateau}
	harmless   = counter{"guesses at the effect on other code", "run the whole suite and give the output", failure.TunnelVision}
	unreviewed = counter{"excuses the change from testing", "small changes break things too: run it and give the output", failure.ShortcutSpiral}
)

// hedge is one way of hedging. Its patterns are regular expressions over the words of a Sentence.
type hedge struct {
	counter *counter
	// cues are texts of which the sentence holds one, so that most messages compile no pattern.
	cues string
	// words is the hedge. If before and after are set, they must stand beside it.
	before, words, after string
	// unless clears a sentence that it matches anywhere.
	unless string

	once             sync.Once
	match, exception *regexp.Regexp
}

// find returns the hedge's first place in a sentence.
func (h *hedge) find(s Sentence) (checks.Span, bool) {
	if !h.isCued(s.Text) {
		return checks.Span{}, false
	}
	h.once.Do(func() {
		h.match = regexp.MustCompile("(?:" + h.before + ") (" + h.words + ") (?:" + h.after + ")")
		if h.unless != "" {
			h.exception = regexp.MustCompile(" (?:" + h.unless + ") ")
		}
	})
	at := h.match.FindStringSubmatchIndex(s.Text)
	if at == nil || h.exception != nil && h.exception.MatchString(s.Text) {
		return checks.Span{}, false
	}
	return s.Span(at[2], at[3]), true
}

func (h *hedge) isCued(text string) bool {
	for cue := range strings.SplitSeq(h.cues, "|") {
		if strings.Contains(text, cue) {
			return true
		}
	}
	return false
}

func checkHedging(p *checks.Pass) {
	for sentence := range Sentences(p.Text) {
		var found []checks.Span
		for i := range hedges {
			span, is := hedges[i].find(sentence)
			if !is || slices.ContainsFunc(found, func(other checks.Span) bool { return span.Start < other.End && other.Start < span.End }) {
				continue
			}
			found = append(found, span)
			answer := hedges[i].counter
			p.Report(checks.Diagnostic{Span: span, Message: "this " + answer.claim, Hint: answer.hint, Details: answer.mode.Details()})
		}
	}
}
