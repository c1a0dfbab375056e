package posts

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"jiro/checks"
)

// anchors holds the post's anchors, each in the forms that foldAnchor gives, with how many headings have it.
type anchors map[string]int

func hasAnchor(p *checks.Pass, fragment string) bool {
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	fragment, _, _ = strings.Cut(fragment, ":~:") // a quotation to scroll to
	fragment = strings.TrimPrefix(fragment, "user-content-")
	if fragment == "" || isEngineAnchor(fragment) {
		return true
	}
	known := checks.Derived(p.File, func() anchors { return collectAnchors(p) })
	if known[foldAnchor(fragment)] > 0 {
		return true
	}
	// The second heading of a name gets "-1", or with some engines "-2" or "_1".
	stem := strings.TrimRight(fragment, "0123456789")
	return stem != fragment && known[foldAnchor(stem)] > 1
}

// isEngineAnchor reports whether browsers, engines or nearly all layouts supply an anchor, or it is a script's route.
func isEngineAnchor(fragment string) bool {
	fragment = strings.ToLower(fragment)
	for _, prefix := range []string{"fn:", "fn-", "fnref", "footnote", "ref-", "bib-", "fig:", "fig-", "eq:", "eq-", "tab:", "tbl-", "/", "!"} {
		if strings.HasPrefix(fragment, prefix) {
			return true
		}
	}
	return isNumber(strings.TrimPrefix(fragment, "fn")) && fragment[0] == 'f' ||
		slices.Contains([]string{"top", "main", "content", "comments", "disqus_thread", "toc", "tableofcontents", "table-of-contents"}, fragment)
}

func collectAnchors(p *checks.Pass) anchors {
	known := anchors{}
	names := slices.Concat(p.Post.Anchors, p.Options.Content.Anchors)
	if title := p.Post.Frontmatter.Find(titleKeys(p)...); title != nil {
		names = append(names, title.Text)
	}
	for _, section := range p.Post.Outline {
		names = append(names, section.Title)
		if written := string(section.Span.Of(p.Text)); foldAnchor(written) != foldAnchor(section.Title) { // with math or an :emoji:
			names = append(names, written)
		}
	}
	for _, name := range names {
		ascii := strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII {
				return -1
			}
			return r
		}, name)
		// Engines also drop what is not ASCII, or a leading number, or spell out "&".
		folded := foldAnchor(name)
		forms := append(make([]string, 0, 4), folded, strings.TrimLeft(folded, "0123456789"))
		for _, other := range []string{ascii, strings.ReplaceAll(name, "&", "and")} {
			if other != name {
				forms = append(forms, foldAnchor(other))
			}
		}
		slices.Sort(forms)
		for _, form := range slices.Compact(forms) {
			known[form]++
		}
	}
	return known
}

// foldAnchor keeps of a heading or an anchor what all engines agree on: its letters and digits, without case or accents.
func foldAnchor(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}
