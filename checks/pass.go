package checks

import (
	"fmt"

	"jiro/internal/source"
)

// Span is a range of byte offsets in a File's text.
type Span = source.Span

// Pass is one rule's look at one version of one file.
//
// A rule reports all that it finds. The runner then takes away what the earlier versions had too,
// and what a comment, the config or the environment lets past.
type Pass struct {
	*File
	Change    *Change
	Changeset *Changeset
	Options   *Options

	rule *Rule
	scan *scan
}

// Diagnostic is what a rule has to say about one place.
type Diagnostic struct {
	// Span is the place. The zero Span means the file as a whole.
	Span    Span
	Message string   // what is wrong, in lower case with no full stop
	Hint    string   // what to do next
	Details []string // further lines, shown between the two
	// Doubtful makes it a warning, unless the config sets the rule to "error".
	Doubtful bool
	// Key tells whether an earlier version had the same finding. It defaults to the text of the span's lines,
	// white space aside. Set it where an edit elsewhere on the line must not make the finding new.
	Key string
	// Fingerprint returns the name by which [[ignore]] can let this value past. It is called only for new findings.
	Fingerprint func() string
	// Edit mends the fault, when edits are wanted. It is given the file's raw bytes, byte-order mark and line ends
	// included: once as staged, and once as they are in the working tree. It returns them unchanged if it does not apply.
	Edit func(raw []byte) []byte
}

// maxFindings bounds the memory that one file can take.
const maxFindings = 100_000

// Report records a diagnostic.
func (p *Pass) Report(d Diagnostic) {
	if own := p.window.own; d.Span.Start < own.Start || d.Span.Start >= own.End {
		return
	}
	if p.scan.reported++; p.scan.reported <= maxFindings {
		p.scan.pending = append(p.scan.pending, &hit{rule: p.rule, Diagnostic: d})
	} else if p.scan.reported == maxFindings+1 && !p.scan.earlier {
		p.Fail(fmt.Errorf("more than the limit of %d findings in one file; mend it or add an [[ignore]]", maxFindings))
	}
}

// Earlier reports whether the pass reads a version that the change replaces.
func (p *Pass) Earlier() bool { return p.scan.earlier }

// Fail records that the rule could not do its work, which blocks.
func (p *Pass) Fail(err error) { p.scan.fail(p.rule, err) }
