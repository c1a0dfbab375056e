package report

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"
	"golang.org/x/text/width"

	"jiro/internal/secret"
)

// IsTerminal reports whether w is a terminal that can take escape sequences.
func IsTerminal(w io.Writer) bool {
	file, is := w.(*os.File)
	return is && os.Getenv("TERM") != "dumb" && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}

// paint colours a text, or leaves it as it is.
type paint func(text string) string

type palette struct{ error, warning, strong, faint paint }

// newPalette decides on colour for the stream itself, since package color looks at stdout only.
func newPalette(w io.Writer) palette {
	coloured := (IsTerminal(w) || os.Getenv("CLICOLOR_FORCE") == "1") && os.Getenv("NO_COLOR") == ""
	style := func(attributes ...color.Attribute) paint {
		if !coloured {
			return func(text string) string { return text }
		}
		c := color.New(attributes...)
		c.EnableColor()
		return func(text string) string { return c.Sprint(text) }
	}
	return palette{style(color.FgRed, color.Bold), style(color.FgYellow, color.Bold), style(color.Bold), style(color.FgBlue)}
}

func isHarmful(r rune) bool {
	return r < ' ' || r >= 0x7f && (r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}

// Harmless returns text that stays one line of text on a terminal: tabs become spaces, and control characters escapes.
func Harmless(text string) string {
	plain := 0
	for plain < len(text) && text[plain] >= ' ' && text[plain] < 0x7f {
		plain++
	}
	if !strings.ContainsFunc(text[plain:], isHarmful) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			out.WriteString("    ")
		case r != utf8.RuneError && isHarmful(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// cells returns how wide a terminal shows text.
func cells(text string) int {
	n := 0
	for _, r := range text {
		if r < 0x300 {
			n++
		} else if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Cf) {
			n++
		}
	}
	return n
}

// WriteErrors says why something could not be done. An error's further lines are indented below its first.
func WriteErrors(w io.Writer, errs ...error) {
	colours := newPalette(w)
	for _, err := range errs {
		lead := colours.error("jiro: error:")
		for line := range strings.SplitSeq(secret.Redact(err.Error()), "\n") {
			_, _ = fmt.Fprintln(w, lead, Harmless(line)) // there is nowhere left to say that this failed
			lead = "jiro:       "                        // never blank: a CI runner obeys a line that starts with "::"
		}
	}
}
