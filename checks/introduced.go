package checks

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"
)

// A change introduces the findings that its files have after it and did not have before it.
// Comparing findings, not lines, is what lets a moved line pass and a deleted footnote definition block.

// identity is what two findings share when they are the same one.
type identity struct {
	rule     *Rule
	doubtful bool
	key      uint64
	// lines hashes the text of the finding's lines, which must match too for it to have come from another file.
	// It is zero for a finding about a whole file, which can't move.
	lines uint64
}

var seed = maphash.MakeSeed()

func identify(h *hit, text []byte) identity {
	id := identity{rule: h.rule, doubtful: h.Doubtful}
	if h.Span != (Span{}) {
		id.lines = hashWords(h.Span.Lines(text, excerptReach).Of(text))
	}
	id.key = id.lines
	if h.Key != "" {
		id.key = hashWords([]byte(h.Key))
	}
	return id
}

// hashWords hashes text without its white space, so that indenting, wrapping and line ends change nothing.
func hashWords(text []byte) uint64 {
	var hash maphash.Hash
	hash.SetSeed(seed)
	for word := range bytes.FieldsSeq(text) {
		hash.Write(word)
	}
	return hash.Sum64()
}

// inFile is the part of an identity that counts between two versions of one file.
func (id identity) inFile() identity {
	id.lines = 0
	return id
}

// subtract returns the hits that are not among the earlier ones. Where a file has more alike than it had,
// those on the lines that the change added are the new ones.
func subtract(hits, earlier []*hit, added func() lineSet) []*hit {
	had, has := map[identity]int{}, map[identity]int{}
	for i := range earlier {
		had[earlier[i].identity.inFile()]++
	}
	for i := range hits {
		has[hits[i].identity.inFile()]++
	}
	var lines lazy[lineSet]
	old := make([]bool, len(hits))
	for _, sparingAdded := range []bool{true, false} {
		for i := range hits {
			id := hits[i].identity.inFile()
			if old[i] || had[id] == 0 || sparingAdded && has[id] > had[id] && lines.get(added).touches(&hits[i].finding) {
				continue
			}
			old[i] = true
			had[id]--
			has[id]--
		}
	}
	var fresh []*hit
	for i := range hits {
		if !old[i] {
			fresh = append(fresh, hits[i])
		}
	}
	return fresh
}

// lineSet marks lines by number, less one.
type lineSet []bool

func (s lineSet) touches(f *Finding) bool {
	return f.Line <= len(s) && slices.Contains(s[f.Line-1:min(len(s), f.EndLine)], true)
}

// diffPatience bounds the line diff, which is quadratic at worst. It only picks among identical findings.
const diffPatience = 200 * time.Millisecond

// addedLines reads both versions again, since it is seldom needed and keeping them would cost memory.
// It marks no line in a file that can't be read whole.
func addedLines(change *Change) lineSet {
	before, beforeErr := ReadText(change.Before[0])
	after, afterErr := ReadText(change.Content)
	if beforeErr != nil || afterErr != nil {
		return nil
	}
	var lines lineSet
	for _, chunk := range diff.DoWithTimeout(wholeLines(before), wholeLines(after), diffPatience) {
		if chunk.Type != diffmatchpatch.DiffDelete {
			lines = append(lines, slices.Repeat(lineSet{chunk.Type == diffmatchpatch.DiffInsert}, strings.Count(chunk.Text, "\n"))...)
		}
	}
	return lines
}

func wholeLines(text []byte) string {
	return strings.TrimSuffix(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n") + "\n"
}

// dropMoved takes from the outcomes the findings that another file of the changeset lost.
func (r *Runner) dropMoved(set *Changeset, outcomes []outcome) {
	if len(outcomes) == 1 || !slices.ContainsFunc(set.Changes, func(c Change) bool { return len(c.Before) > 0 }) {
		return
	}
	wanted := map[identity]bool{}
	var rules []*Rule
	for i := range outcomes {
		for _, h := range outcomes[i].fresh {
			if h.identity.lines != 0 {
				wanted[h.identity] = true
				if !slices.Contains(rules, h.rule) {
					rules = append(rules, h.rule)
				}
			}
		}
	}
	if len(wanted) == 0 {
		return
	}
	lost := map[identity]int{}
	for i := range outcomes {
		change := &set.Changes[i]
		if change.Status == Moved || len(change.Before) == 0 {
			continue
		}
		earlier := r.scanEarlier(set, change, rules, &outcomes[i])
		balance := map[identity]int{}
		for _, h := range earlier {
			if wanted[h.identity] {
				balance[h.identity]++
			}
		}
		for _, id := range outcomes[i].all {
			balance[id]--
		}
		for id, n := range balance {
			lost[id] += max(0, n)
		}
	}
	for i := range outcomes {
		outcomes[i].fresh = slices.DeleteFunc(outcomes[i].fresh, func(h *hit) bool {
			lost[h.identity]--
			return lost[h.identity] >= 0
		})
	}
}
