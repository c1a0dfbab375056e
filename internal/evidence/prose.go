package evidence

import (
	"bytes"
	"slices"

	"jiro/checks/message"
)

// proseSections reads a report that has no form. The first sentence to mention a criterion opens its answer, which
// runs to the next such sentence. A sentence opens one answer only, so that a list of virtues and one path are not a report.
func proseSections(text []byte) map[*criterion]*section {
	found := map[*criterion]*section{}
	var open *section
	for sentence := range message.Sentences(text) {
		mentioned := criteriaIn(sentence.Text)
		if passClaim().MatchString(sentence.Text) {
			mentioned = append(mentioned, &testsPass)
		}
		i := slices.IndexFunc(mentioned, func(c *criterion) bool { return found[c] == nil })
		if i < 0 {
			continue
		}
		span := sentence.Span(0, len(sentence.Text))
		if open != nil {
			open.body = text[open.label.Start:span.Start]
		}
		open = &section{label: span, body: text[span.Start:]}
		found[mentioned[i]] = open
	}
	// Untested behaviours are counted, so they are their own sentence alone, unless that announces a list.
	if s := found[&untested]; s != nil && !bytes.HasSuffix(s.label.Of(text), []byte(":")) {
		s.body = bytes.Join(bytes.Fields(s.label.Of(text)), []byte(" "))
	}
	return found
}
