package report

import (
	"encoding/binary"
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

// paint holds the escape sequences that start and end a colour, or nothing.
type paint struct{ on, off string }

func (p paint) apply(text string) string { return p.on + text + p.off }

type palette struct{ error, warning, strong, faint paint }

// newPalette decides on colour for the stream itself, since package color looks at stdout only.
func newPalette(w io.Writer) palette {
	if !IsTerminal(w) && os.Getenv("CLICOLOR_FORCE") != "1" || os.Getenv("NO_COLOR") != "" {
		return palette{}
	}
	style := func(attributes ...color.Attribute) (p paint) {
		c := color.New(attributes...)
		c.EnableColor()
		p.on, p.off, _ = strings.Cut(c.Sprint(" "), " ")
		return p
	}
	return palette{style(color.FgRed, color.Bold), style(color.FgYellow, color.Bold), style(color.Bold), style(color.FgBlue)}
}

func isHarmful(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && (r == utf8.RuneError || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}

// plainLength returns how many bytes of printable ASCII text starts with. Nearly all output is that, so it takes eight at a step.
func plainLength(text string) int {
	const each = 0x0101010101010101
	rest := text
	for ; len(rest) >= 8; rest = rest[8:] {
		if eight := binary.LittleEndian.Uint64([]byte(rest[:8])); (eight|(eight-' '*each)|(eight+each))&(0x80*each) != 0 {
			break
		}
	}
	for rest != "" && ' ' <= rest[0] && rest[0] <= '~' {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// Harmless returns text that stays one line of text on a terminal: tabs become spaces, and control characters escapes.
func Harmless(text string) string {
	rest := text[plainLength(text):]
	for rest != "" {
		r, size := utf8.DecodeRuneInString(rest)
		if isHarmful(r) {
			break
		}
		rest = rest[size+plainLength(rest[size:]):]
	}
	if rest == "" {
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
	n := plainLength(text)
	for _, r := range text[n:] {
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
		lead := colours.error.apply("jiro: error:")
		for line := range strings.SplitSeq(secret.Redact(err.Error()), "\n") {
			_, _ = fmt.Fprintln(w, lead, Harmless(line)) // there is nowhere left to say that this failed
			lead = "jiro:       "                        // never blank: a CI runner obeys a line that starts with "::"
		}
	}
}
