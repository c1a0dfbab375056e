// Package prose holds the rules of the group "content" that judge a post's wording.
package prose

import (
	"cmp"
	"strings"

	"jiro/checks"
	"jiro/content"
	"jiro/internal/prose"
)

// PassiveVoice finds passive constructions.
var PassiveVoice = checks.Rule{
	ID: "passive-voice", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Write in the active voice",
	Why: "A passive hides who acts, and takes more words to say less. The rule reads English and French. It leaves alone adjectives " +
		`("is tired"), the French perfect ("est arrivée", "s'est trompé"), quoted speech, block quotes and code.`,
	Bad:  checks.Example{Path: "content/a.md", Text: "The cache was cleared by the deploy script.\n"},
	Good: checks.Example{Path: "content/a.md", Text: "The deploy script cleared the cache.\n"},
	Check: func(p *checks.Pass) {
		for _, remark := range review(p) {
			if remark.Kind == prose.Passive {
				report(p, remark, cite(remark)+" is in the passive voice", "say who or what acts, and make that the subject")
			}
		}
	},
}

// AIPhrase finds the wording of chat models.
var AIPhrase = checks.Rule{
	ID: "ai-phrase", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Use plain words, not a chat model's stock phrases",
	Why: "Readers know the stock phrases of chat models, and stop reading when they meet one. The rule finds them in English and " +
		"French, along with bits of the chat that came with a pasted answer. A word that people use too, such as \"robust\", counts " +
		"only beside other such wording. Quoted speech, block quotes and code are exempt.",
	Bad:  checks.Example{Path: "content/a.md", Text: "Let's delve into the rich tapestry of build tools.\n"},
	Good: checks.Example{Path: "content/a.md", Text: "This post compares three build tools.\n"},
	Check: func(p *checks.Pass) {
		for _, remark := range review(p) {
			switch remark.Kind {
			case prose.Cliche:
				report(p, remark, cite(remark)+" is typical of chat models", remark.Advice)
			case prose.Buzzword:
				report(p, remark, cite(remark)+" is one of several stock phrases in this paragraph", remark.Advice)
			case prose.Leftover:
				report(p, remark, cite(remark)+" is left over from a chat with a model", remark.Advice)
			case prose.Unwanted:
				report(p, remark, cite(remark)+" is listed in content.extra_phrases", "say it in plainer words, or cut it")
			case prose.Passive, prose.Opener:
			}
		}
	},
}

// QuestionOpener finds a post whose first sentence is a question.
var QuestionOpener = checks.Rule{
	ID: "question-opener", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Open with a statement, not a rhetorical question",
	Why: "An opening question puts off the point, and a reader who answers no has a reason to leave. The rule reads the first " +
		"sentence of the first paragraph. A title, a heading or a quotation may be a question.",
	Bad:  checks.Example{Path: "content/a.md", Text: "Why is your build so slow? The linker takes most of the time.\n"},
	Good: checks.Example{Path: "content/a.md", Text: "The linker takes most of your build's time.\n"},
	Check: func(p *checks.Pass) {
		for _, remark := range review(p) {
			if remark.Kind == prose.Opener {
				report(p, remark, "the post opens with a question", "start with the answer")
			}
		}
	},
}

// review reads the post once for the three rules.
func review(p *checks.Pass) []prose.Remark {
	return checks.Derived(p.File, func() []prose.Remark {
		remarks, err := prose.Review(p.Post.Prose, prose.Options{
			Lang:    cmp.Or(p.Options.Lang, p.Post.Lang),
			Extra:   p.Options.Content.ExtraPhrases,
			Allowed: p.Options.Content.AllowedPhrases,
			Links:   p.Post.Links,
		})
		if err != nil && !p.Earlier() {
			p.Fail(err)
		}
		return remarks
	})
}

func report(p *checks.Pass, remark prose.Remark, message, hint string) {
	p.Report(checks.Diagnostic{Span: remark.Span, Key: remark.Key, Message: message, Hint: hint})
}

func cite(remark prose.Remark) string {
	return `"` + strings.ReplaceAll(remark.Text, string(content.Opaque), "…") + `"`
}
