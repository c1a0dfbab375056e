package secret

import "strings"

// class is a set of bytes.
type class uint32

const (
	digit class = 1 << iota
	lowerHex
	lowerRest
	upperHex
	upperRest
	underscore
	dash
	dot
	plusSlash
	equals
	tilde
	percent
	comma
	blank // space and tab
	lineEnd
	quote
	otherSign // any other printable ASCII
	nonASCII

	symbol    = percent | comma | otherSign
	lower     = lowerHex | lowerRest
	upper     = upperHex | upperRest
	letter    = lower | upper
	alnum     = letter | digit
	hex       = digit | lowerHex | upperHex
	word      = alnum | underscore
	base64URL = word | dash
	base64Std = alnum | plusSlash
	encoded   = base64URL | base64Std | equals
	space     = blank | lineEnd
	visible   = encoded | dot | tilde | quote | symbol | nonASCII
)

// classes gives the class of each byte. Control bytes have none.
var classes [256]class

// fillClasses is part of the set-up on first use.
func fillClasses() {
	for _, r := range []struct {
		from, to int
		class    class
	}{
		{'!', '~', otherSign}, {0x80, 0xFF, nonASCII}, {'0', '9', digit},
		{'a', 'f', lowerHex}, {'g', 'z', lowerRest}, {'A', 'F', upperHex}, {'G', 'Z', upperRest},
	} {
		for b := r.from; b <= r.to; b++ {
			classes[b] = r.class
		}
	}
	classes['_'], classes['-'], classes['.'], classes['='], classes['~'] = underscore, dash, dot, equals, tilde
	classes['+'], classes['/'] = plusSlash, plusSlash
	classes['%'], classes[','] = percent, comma
	classes[' '], classes['\t'], classes['\n'], classes['\r'] = blank, blank, lineEnd, lineEnd
	classes['"'], classes['\''], classes['`'] = quote, quote, quote
}

func (c class) has(b byte) bool { return classes[b]&c != 0 }

// covers reports whether every byte of text is in the class.
func (c class) covers(text string) bool { return c.prefix(text) == len(text) }

// prefix returns how many of text's first bytes are in the class.
func (c class) prefix(text string) int {
	n := 0
	for n < len(text) && c.has(text[n]) {
		n++
	}
	return n
}

// classesOf returns the classes that occur in text.
func classesOf(text string) class {
	var all class
	for i := range len(text) {
		all |= classes[text[i]]
	}
	return all
}

// wordList is words with a space between each two. As a constant it costs nothing at start-up, which a map would.
type wordList string

func (l wordList) has(word string) bool {
	for at := 0; word != ""; {
		i := strings.Index(string(l[at:]), word)
		if i < 0 {
			break
		}
		start, end := at+i, at+i+len(word)
		if (start == 0 || l[start-1] == ' ') && (end == len(l) || l[end] == ' ') {
			return true
		}
		at = end
	}
	return false
}

func (l wordList) any(text string, test func(text, word string) bool) bool {
	for word := range strings.SplitSeq(string(l), " ") {
		if test(text, word) {
			return true
		}
	}
	return false
}

func (l wordList) within(text string) bool { return l.any(text, strings.Contains) }
func (l wordList) starts(text string) bool { return l.any(text, strings.HasPrefix) }
func (l wordList) ends(text string) bool   { return l.any(text, strings.HasSuffix) }

// without returns text with the given characters taken out.
func without(text, characters string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(characters, r) {
			return -1
		}
		return r
	}, text)
}
