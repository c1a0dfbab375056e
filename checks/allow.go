package checks

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"unicode"
)

const (
	allowMarker = "jiro:allow"
	// allowReach bounds how far along a line a comment's effect goes.
	allowReach = 32 << 10
)

// Allow is a "jiro:allow RULE -- reason" comment.
type Allow struct {
	Span   Span // from the marker to the end of the rule list
	Rules  []RuleID
	Reason string

	covers Span // its own line, and the next if it stands alone
}

// Allows returns the file's jiro:allow comments, in order. The marker in a string or in prose is not one.
func (f *File) Allows() []*Allow {
	return f.allows.get(func() []*Allow {
		var allows []*Allow
		for at := 0; ; {
			i := bytes.Index(f.Text[at:], []byte(allowMarker))
			if i < 0 {
				return allows
			}
			marker := Span{Start: at + i, End: at + i + len(allowMarker)}
			at = marker.End
			if allow := f.parseAllow(marker); allow != nil {
				allows = append(allows, allow)
			}
		}
	})
}

func (f *File) parseAllow(marker Span) *Allow {
	near := marker.Lines(f.Text, excerptReach)
	lead := string(f.Text[near.Start:marker.Start])
	if quoted := strings.HasSuffix(lead, `"`) || strings.HasSuffix(lead, "`"); quoted || !f.inComment(marker.Start, lead) {
		return nil
	}
	body := string(f.Text[marker.End:near.End])
	for _, closer := range []string{"-->", "*/", "#}", "%>"} {
		body, _, _ = strings.Cut(body, closer)
	}
	list, reason, _ := strings.Cut(strings.ReplaceAll(body, "—", "--"), "--")
	allow := &Allow{
		Span:   Span{Start: marker.Start, End: marker.End + len(strings.TrimRight(list, " \t"))},
		Rules:  ParseRuleIDs(list),
		Reason: strings.TrimSpace(reason),
		covers: marker.Lines(f.Text, allowReach),
	}
	if alone := !strings.ContainsFunc(lead, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }); alone {
		// The line end may be CRLF, so the next line is the one that holds the byte after LF.
		if i := bytes.IndexByte(f.Text[allow.covers.End:min(len(f.Text), allow.covers.End+2)], '\n'); i >= 0 {
			next := allow.covers.End + i + 1
			allow.covers.End = Span{Start: next, End: next}.Lines(f.Text, allowReach).End
		}
	}
	return allow
}

// inComment reports whether the offset, which has lead before it on its line, is in a comment.
// Markdown holds code in any language, so there, as in unknown languages, any comment's opener will do.
func (f *File) inComment(offset int, lead string) bool {
	if !IsMarkdown(f.Path) && !f.window.partial && f.Lexed() != nil {
		return f.Lexed().InComment(offset)
	}
	lead = strings.TrimRight(lead, " \t")
	return slices.ContainsFunc([]string{"#", "//", "/*", "--", ";", "%"}, func(opener string) bool { return strings.HasSuffix(lead, opener) })
}

// allowFor returns the comment that names the rule on a line of the span, or just above it, preferring one with a reason.
// A finding about the whole file is covered by a comment anywhere.
func (f *File) allowFor(rule *Rule, span Span) *Allow {
	allows := f.Allows()
	if span != (Span{}) {
		first := sort.Search(len(allows), func(i int) bool { return allows[i].Span.Start >= span.Start-2*allowReach })
		allows = allows[first:]
	}
	var found *Allow
	for _, allow := range allows {
		if span != (Span{}) {
			if allow.covers.Start >= max(span.End, span.Start+1) {
				break
			}
			if allow.covers.End < span.Start {
				continue
			}
		}
		if slices.ContainsFunc(allow.Rules, rule.Is) && (found == nil || found.Reason == "") {
			found = allow
		}
	}
	return found
}

// UnusedAllows returns the comments that let nothing past, though every rule that they name has read the file.
// It is for a rule marked Last.
func (p *Pass) UnusedAllows() []*Allow {
	used := map[*Allow]bool{}
	for _, h := range p.scan.pending {
		used[p.allowFor(h.rule, h.Span)] = true
	}
	return slices.DeleteFunc(slices.Clone(p.Allows()), func(allow *Allow) bool {
		return used[allow] || slices.ContainsFunc(p.scan.runner.Policy.Rules, func(rule *Rule) bool {
			return slices.ContainsFunc(allow.Rules, rule.Is) && (rule.Fixer || !slices.Contains(p.scan.ran, rule))
		})
	})
}

// Known returns an error, with the nearest valid name, if any of names is neither a rule nor a group.
func (p *Pass) Known(names ...RuleID) error { return p.scan.runner.Policy.Known(names...) }
