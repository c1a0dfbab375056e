package secrets

import (
	"bytes"
	"slices"
	"sort"

	"jiro/checks"
)

// foreignReach bounds how far along a line another scanner's comment has effect.
const foreignReach = 32 << 10

// foreignAllows holds the lines that the comments of gitleaks, betterleaks and detect-secrets let past, in order.
type foreignAllows struct{ lines []checks.Span }

func findForeignAllows(text []byte) *foreignAllows {
	const nextLine = "pragma: allowlist nextline secret"
	var found foreignAllows
	for _, marker := range []string{"gitleaks:allow", "betterleaks:allow", "pragma: allowlist secret", nextLine} {
		for at := 0; ; {
			i := bytes.Index(text[at:], []byte(marker))
			if i < 0 {
				break
			}
			line := checks.Span{Start: at + i, End: at + i + len(marker)}.Lines(text, foreignReach)
			at = line.End
			if marker == nextLine {
				next := at + bytes.IndexByte(text[at:min(len(text), at+len("\r\n"))], '\n') + 1
				line = checks.Span{Start: next, End: next}.Lines(text, foreignReach)
			}
			found.lines = append(found.lines, line)
		}
	}
	slices.SortFunc(found.lines, func(a, b checks.Span) int { return a.End - b.End })
	return &found
}

// cover reports whether one of the span's lines is let past.
func (f *foreignAllows) cover(span checks.Span) bool {
	i := sort.Search(len(f.lines), func(i int) bool { return f.lines[i].End > span.Start })
	return i < len(f.lines) && f.lines[i].Start < span.End
}
