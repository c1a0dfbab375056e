package posts

import (
	"fmt"
	"strings"
	"unicode"

	"jiro/checks"
	"jiro/content"
)

const (
	goodDescription = "description: How we cut our build from nine minutes to two, and what it cost us.\n"
	goodHead        = "---\ntitle: Faster builds\n" + goodDescription + "---\n"
)

// FrontmatterSyntax finds frontmatter that an engine can't read.
var FrontmatterSyntax = checks.Rule{
	ID: "frontmatter-syntax", Group: checks.GroupContent, Severity: checks.Error, Scope: checks.Posts,
	Summary: "Write frontmatter that the engine can read",
	Why: "Invalid YAML, TOML or JSON, a key set twice or a missing closing line fails the site's build, or publishes the data as text. " +
		"The other rules about frontmatter wait until it is mended.",
	Bad:  checks.Example{Path: examplePath, Text: "---\ntitle: Builds: a story\n---\n"},
	Good: checks.Example{Path: examplePath, Text: "---\ntitle: \"Builds: a story\"\n---\n"},
	Check: func(p *checks.Pass) {
		if fault := p.Post.Frontmatter.Fault; fault != nil {
			p.Report(checks.Diagnostic{Span: fault.Span, Message: fault.Message, Hint: fault.Hint})
		}
	},
}

// DescriptionMissing finds a post with no description.
var DescriptionMissing = checks.Rule{
	ID: "description-missing", Group: checks.GroupContent, Severity: checks.Error, Scope: checks.Posts,
	Summary: "Give every post a description",
	Why: "Search results and link previews show the description, or else whatever text comes first. It may be under description, " +
		"summary, excerpt or meta_description, at the top or in seo, meta, extra or params; content.description_keys sets other keys.",
	Bad:  checks.Example{Path: examplePath, Text: "---\ntitle: Faster builds\n---\n"},
	Good: checks.Example{Path: examplePath, Text: goodHead},
	Check: func(p *checks.Pass) {
		requireField(p, "description", descriptionKeys(p), "one sentence on what the post says")
	},
}

// DescriptionLength finds a description that is too short or too long.
var DescriptionLength = checks.Rule{
	ID: "description-length", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Keep the description between 50 and 160 characters",
	Why: "Search engines cut a long description, and replace a short one with text of their choosing. " +
		"Set other bounds with content.description_min and content.description_max.",
	Bad:   checks.Example{Path: examplePath, Text: "---\ntitle: Faster builds\ndescription: Builds.\n---\n"},
	Good:  checks.Example{Path: examplePath, Text: goodHead},
	Check: checkDescriptionLength,
}

// TitleMissing finds a post with no title.
var TitleMissing = checks.Rule{
	ID: "title-missing", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Give every post a title",
	Why: "Lists, feeds and tabs show the title. A post that opens with a first-level heading has one, since many engines take it " +
		"from there. content.title_keys sets other keys than title.",
	Bad:  checks.Example{Path: examplePath, Text: "---\n" + goodDescription + "---\n"},
	Good: checks.Example{Path: examplePath, Text: goodHead},
	Check: func(p *checks.Pass) {
		keys, post := titleKeys(p), p.Post
		opensWithTitle := len(post.Outline) > 0 && post.Outline[0].Level == 1 &&
			(len(post.Prose) == 0 || post.Prose[0].Source(0, 1).Start >= post.Outline[0].Span.Start)
		if !opensWithTitle || post.Frontmatter.Find(keys...) != nil {
			requireField(p, "title", keys, "the post's title")
		}
	},
}

// DateInvalid finds a date that does not exist.
var DateInvalid = checks.Rule{
	ID: "date-invalid", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Write dates that exist",
	Why: "Given a date that it can't read, an engine fails, shows \"Invalid Date\" or rolls over into the next month. " +
		"The rule reads the dates of publication and of change, in any usual shape.",
	Bad:   checks.Example{Path: examplePath, Text: "---\ndate: 2025-02-30\n---\n"},
	Good:  checks.Example{Path: examplePath, Text: "---\ndate: 2025-02-28\n---\n"},
	Check: checkDates,
}

func descriptionKeys(p *checks.Pass) []string {
	if keys := p.Options.Content.DescriptionKeys; keys != nil {
		return keys
	}
	return []string{
		"description", "meta_description", "seo.description", "meta.description", "seo_description", "seo.meta_description",
		"extra.description", "params.description", "metadata.description", "extra.meta_description", "meta.meta_description",
		"summary", "excerpt", "seo.summary", "seo.excerpt", "meta.summary", "meta.excerpt", "extra.summary", "extra.excerpt",
		"params.summary", "params.excerpt",
	}
}

func titleKeys(p *checks.Pass) []string {
	if keys := p.Options.Content.TitleKeys; keys != nil {
		return keys
	}
	return []string{"title", "seo.title", "meta.title", "metadata.title"}
}

// requireField reports a post in which none of the keys has a value.
func requireField(p *checks.Pass, what string, keys []string, advice string) {
	front := &p.Post.Frontmatter
	// The Key is the same for an absent value and an empty one, so that trading one for the other introduces nothing.
	d := checks.Diagnostic{Key: what, Message: "the post has no " + what}
	switch field := front.Find(keys...); {
	case front.Fault != nil, field != nil && !field.Empty():
		return
	case field != nil:
		d.Span, d.Message, d.Hint = field.KeySpan, "the "+what+" is empty", "write "+advice
	case front.Format == "":
		d.Hint = fmt.Sprintf("start it with frontmatter that sets %s to %s", keys[0], advice)
	default:
		d.Hint = fmt.Sprintf("add %s to the frontmatter, with %s", keys[0], advice)
	}
	p.Report(d)
}

func checkDescriptionLength(p *checks.Pass) {
	field := p.Post.Frontmatter.Find(descriptionKeys(p)...)
	if field == nil || field.Kind != content.Scalar || field.Empty() || isTemplate(field.Text) {
		return
	}
	length := 0
	for _, r := range strings.Join(strings.Fields(field.Text), " ") {
		if r <= unicode.MaxLatin1 || !unicode.Is(unicode.Mn, r) { // an accent is part of its letter, however it is encoded
			length++
		}
	}
	d := checks.Diagnostic{Span: field.Span, Key: field.Text}
	switch least, most := p.Options.Content.DescriptionRange(); {
	case length < least:
		d.Message = fmt.Sprintf("the description is short: %d of at least %d characters", length, least)
		d.Hint = "say in a full sentence what the reader will learn"
	case length > most:
		d.Message = fmt.Sprintf("the description is long: %d characters, where at most %d fit", length, most)
		d.Hint = fmt.Sprintf("shorten it by %d", length-most)
	default:
		return
	}
	p.Report(d)
}

func isTemplate(text string) bool {
	return strings.Contains(text, "{{") || strings.Contains(text, "{%")
}

func checkDates(p *checks.Pass) {
	for i := range p.Post.Frontmatter.Fields {
		field := &p.Post.Frontmatter.Fields[i]
		if !field.IsPublishedDate() && !field.IsModifiedDate() && !field.Is("published", "expiryDate", p.Options.Content.ModifiedKey) {
			continue
		}
		if field.Empty() || field.Kind != content.Scalar || isTemplate(field.Text) || isDateKeyword(field.Text) {
			continue
		}
		date, err := content.ParseDate(field.Text)
		if err == nil {
			err = date.Check()
		} else if field.Is("published") {
			continue
		}
		if err != nil {
			p.Report(checks.Diagnostic{
				Span: field.Span, Key: field.Key + "=" + field.Text,
				Message: field.Key + " " + err.Error(), Hint: "write a day that exists, as YYYY-MM-DD",
			})
		}
	}
}

// isDateKeyword reports whether a value tells the engine to find the date itself, or to show none.
func isDateKeyword(text string) bool {
	switch strings.ToLower(text) {
	case "true", "false", "created", "last modified", "git created", "git last modified", "last-modified", "today", "now":
		return true
	default:
		return false
	}
}
