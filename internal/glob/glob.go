// Package glob matches slash-separated paths and ref names against the patterns that users write.
package glob

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Pattern is a doublestar glob.
type Pattern string

// Validate reports a malformed pattern.
func (p Pattern) Validate() error {
	if p == "" || !doublestar.ValidatePattern(string(p)) {
		return fmt.Errorf("%q is not a valid glob", p)
	}
	if p[0] == '!' {
		return fmt.Errorf(`%q: a glob can't be negated; use exclude where there is one, or write \! for a name that starts so`, p)
	}
	return nil
}

// MatchName reports whether p matches the whole of name.
func (p Pattern) MatchName(name string) bool { return doublestar.MatchUnvalidated(string(p), name) }

// MatchPath reports whether p matches path or a folder above it.
// As in .gitignore, a pattern with no slash before its end matches at any depth.
func (p Pattern) MatchPath(path string) bool {
	pattern := strings.TrimSuffix(string(p), "/")
	if !strings.Contains(pattern, "/") {
		for part := range strings.SplitSeq(path, "/") {
			if doublestar.MatchUnvalidated(pattern, part) {
				return true
			}
		}
		return false
	}
	pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
	if doublestar.MatchUnvalidated(pattern, path) {
		return true
	}
	// "src/*" names the files in src, not everything below it.
	return !strings.HasSuffix(pattern, "*") && doublestar.MatchUnvalidated(pattern+"/**", path)
}

// Set is a list of patterns, of which any may match.
type Set []Pattern

// MatchPath reports whether any pattern matches path or a folder above it.
func (s Set) MatchPath(path string) bool {
	return slices.ContainsFunc(s, func(p Pattern) bool { return p.MatchPath(path) })
}

// MatchBranch reports whether any pattern matches a branch's whole name, short or full.
func (s Set) MatchBranch(branch string) bool {
	return slices.ContainsFunc(s, func(p Pattern) bool {
		return p.MatchName(branch) || p.MatchName("refs/heads/"+branch) && strings.HasPrefix(string(p), "refs/")
	})
}
