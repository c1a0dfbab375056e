package checks

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/sourcegraph/conc/panics"

	"jiro/content"
	"jiro/internal/lex"
	"jiro/internal/source"
)

// hit is a diagnostic on its way to becoming a finding.
type hit struct {
	Diagnostic
	rule     *Rule
	identity identity
	finding  Finding
}

// scan runs rules over one version of one change.
type scan struct {
	runner *Runner
	set    *Changeset
	change *Change
	rules  []*Rule
	// earlier is set for a version that the change replaces, whose hits are only compared and never shown.
	earlier bool

	ran      []*Rule // on the window at hand
	pending  []*hit  // from the window at hand
	hits     []*hit
	reported int
	skipped  string // the reason, if some rule did not read it
	failures []error
}

func (s *scan) fail(rule *Rule, err error) {
	if rule != nil {
		err = fmt.Errorf("%s: %w", rule.ID, err)
	}
	s.failures = append(s.failures, fmt.Errorf("%s: %w", s.change.shown(), err))
}

// guarded turns a crash into a failure that names the rule, if one was running.
func (s *scan) guarded(rule *Rule, work func()) {
	if crash := panics.Try(work); crash != nil {
		s.fail(rule, fmt.Errorf("the check crashed: %v", crash.Value))
	}
}

func (s *scan) run(version Content) {
	times := textBulk
	if slices.ContainsFunc(s.rules, func(rule *Rule) bool { return rule.Scope == Posts }) {
		times = postBulk
	}
	s.guarded(nil, func() {
		if err := read(s.change.Path, version, times, s.visit); err != nil {
			s.fail(nil, err)
		}
	})
}

// visit checks one window, and reports whether the next is wanted.
func (s *scan) visit(file *File) bool {
	var wanted Scope
	for _, rule := range s.rules {
		wanted |= rule.Scope
	}
	scope := s.readable(file, wanted&s.runner.scopeAt(s.change, s.change.Path))
	s.ran = s.ran[:0]
	for _, rule := range s.rules {
		if rule.Scope&scope != 0 {
			s.ran = append(s.ran, rule)
			pass := Pass{File: file, Change: s.change, Changeset: s.set, Options: &s.runner.Options, rule: rule, scan: s}
			s.guarded(rule, func() { rule.Check(&pass) })
		}
	}
	s.settle(file)
	return scope&(Texts|Messages) != 0 && s.reported <= maxFindings
}

// readable narrows the scope to what the file's content permits, and notes why it did.
func (s *scan) readable(file *File, scope Scope) Scope {
	switch {
	case file.window.own.Start > 0:
		return scope & (Texts | Messages)
	case scope&(Posts|Sources|Texts) == 0:
		return scope
	case bytes.HasPrefix(file.Text, []byte("version https://git-lfs.github.com/spec/")) && file.Size < 1024:
		s.skipped = "in Git LFS"
		return scope & (Texts | Entries)
	case source.IsBinary(file.Text):
		s.skipped = "binary"
		return scope & Entries
	case file.window.partial:
		if scope&Posts != 0 && !s.earlier {
			s.fail(nil, fmt.Errorf("the post is %w", errTooLarge()))
		} else if scope&Sources != 0 {
			s.skipped = errTooLarge().Error() + ": read for secrets and conflicts only"
		}
		return scope & (Texts | Entries)
	}
	if scope&Sources != 0 {
		if s.skipped = lex.NotHandwritten(file.Path, file.Text); s.skipped != "" {
			scope &^= Sources
		}
	}
	if scope&Posts != 0 {
		var err error
		if file.Post, err = content.Parse(file.Path, file.Text); err != nil {
			scope &^= Posts
			if !s.earlier {
				s.fail(nil, err)
			}
		}
	}
	return scope
}

// settle drops the window's hits that a comment allows, and takes from its text all that the rest will need.
func (s *scan) settle(file *File) {
	kept := s.pending[:0]
	for _, h := range s.pending {
		allow := file.allowFor(h.rule, h.Span)
		if allow != nil && allow.Reason != "" {
			continue
		}
		if allow != nil {
			h.Hint = fmt.Sprintf("the comment needs a reason: %s %s -- reason", allowMarker, h.rule.ID)
		}
		if s.change.Status != Present || len(s.change.Before) > 0 { // or there is nothing to compare it with
			h.identity = identify(h, file.Text)
		}
		kept = append(kept, h)
	}
	if !s.earlier {
		slices.SortStableFunc(kept, func(a, b *hit) int { return a.Span.Start - b.Span.Start })
		file.locate(kept)
	}
	s.hits, s.pending = append(s.hits, kept...), nil
}
