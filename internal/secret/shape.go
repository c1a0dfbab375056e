package secret

import (
	"strconv"
	"strings"
)

// shape describes part of a token: literal text, and runs such as {hex:32}, {alnum:20-40} or {url:80+}.
// It is read as it stands, so there is nothing to compile.
type shape string

// maxValue is the length of the longest token or password that is recognised.
const maxValue = 8 << 10

// run is a number of bytes of one class.
type run struct {
	class    class
	min, max int
}

// cut splits off the literal text at the start of the shape, and the run that follows it, if any.
func (sh shape) cut() (literal string, r run, rest shape) {
	literal, after, found := strings.Cut(string(sh), "{")
	if !found {
		return literal, run{}, ""
	}
	spec, after, _ := strings.Cut(after, "}")
	name, count, _ := strings.Cut(spec, ":")
	least, most, ranged := strings.Cut(strings.TrimSuffix(count, "+"), "-")
	r.class = classNamed(name)
	r.min, _ = strconv.Atoi(least) // the table's test proves each count
	switch {
	case ranged:
		r.max, _ = strconv.Atoi(most)
	case strings.HasSuffix(count, "+"):
		r.max = maxValue
	default:
		r.max = r.min
	}
	return literal, r, shape(after)
}

func classNamed(name string) class {
	switch name {
	case "digit":
		return digit
	case "hex":
		return hex
	case "lower":
		return lower | digit
	case "upper":
		return upper | digit
	case "alnum":
		return alnum
	case "word":
		return word
	case "uuid":
		return hex | dash
	case "url":
		return base64URL
	case "b64":
		return base64Std | equals
	case "dotted":
		return base64URL | dot | tilde
	case "list":
		return encoded | comma
	case "escaped":
		return base64Std | equals | percent
	case "any":
		return encoded | dot
	default:
		panic("unknown class in a token's shape: " + name)
	}
}

// match returns the end of the shape at an offset, or -1, and the class of the run that it ends with.
func (s *scanner) match(sh shape, at int) (end int, last class) {
	literal, r, rest := sh.cut()
	if !s.has(at, literal) {
		return -1, 0
	}
	at += len(literal)
	if r.class == 0 {
		return at, 0
	}
	for end = s.skip(at, r.class, r.max); end >= at+r.min; end-- {
		if rest == "" {
			return end, r.class
		}
		if rest[0] != '{' && rest[0] != s.at(end) {
			continue
		}
		if end, last := s.match(rest, end); end >= 0 {
			return end, last
		}
	}
	return -1, 0
}

// matchBack returns the start of a shape that ends at an offset, or -1. Its runs take all that they can.
func (s *scanner) matchBack(sh shape, at int) int {
	if sh == "" {
		return at
	}
	literal, r, rest := sh.cut()
	if at = s.matchBack(rest, at); at < 0 {
		return -1
	}
	start := s.skipBack(at, r.class, r.max)
	if at-start < r.min || !s.has(start-len(literal), literal) {
		return -1
	}
	return start - len(literal)
}
