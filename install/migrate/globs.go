package migrate

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"jiro/internal/glob"
)

// Each manager's patterns become jiro's globs here. The go-between is the "flat" glob:
// it matches the whole path, ** in it is any text, and * any text with no slash.

// maxGlobs bounds how many globs one pattern may become.
const maxGlobs = 200

var errNoGlob = errors.New("no glob says the same")

func escapeGlob(text string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`, "}", `\}`).Replace(text)
}

// fromPicomatch converts a glob of lint-staged's, whose config is in dir.
func fromPicomatch(pattern, dir string) (files, exclude glob.Set, err error) {
	place := func(text string) glob.Set {
		switch text = strings.TrimPrefix(text, "./"); {
		case dir != "" && strings.Contains(pattern, "/"):
			text = escapeGlob(dir) + "/" + text
		case dir != "":
			text = escapeGlob(dir) + "/**/" + text
		case strings.Contains(pattern, "/") && !strings.Contains(text, "/"):
			text = "/" + text
		}
		return glob.Set{glob.Pattern(text)}
	}
	// (a|b), @(a|b) and +(a|b) are alternatives, and ?(a|b) optional ones.
	text := regexp.MustCompile(`[@+?!*]?\([^()]*\)`).ReplaceAllStringFunc(pattern, func(group string) string {
		kind, inside, _ := strings.Cut(strings.TrimSuffix(group, ")"), "(")
		choices := strings.Contains(inside, "|")
		switch inside = strings.ReplaceAll(inside, "|", ","); kind {
		case "*":
			return group
		case "!":
			if !choices {
				return group
			}
			return "!({" + inside + "})"
		case "?":
			return "{," + inside + "}"
		default:
			return "{" + inside + "}"
		}
	})
	if before, rest, negated := strings.Cut(text, "!("); negated {
		inside, after, _ := strings.Cut(rest, ")")
		text, exclude = before+"*"+after, place(before+inside+after)
		if strings.Contains(inside, "/") { // then what is not that may be at any depth
			text = before + "**/*" + after
		}
	} else if rest, negated := strings.CutPrefix(text, "!"); negated {
		text, exclude = "**", place(rest)
	}
	if strings.ContainsAny(text, "()") || strings.Contains(pattern, "..") {
		return nil, nil, fmt.Errorf("%w as %s", errNoGlob, pattern)
	}
	return place(text), exclude, nil
}

// fromGobwas converts a glob of lefthook's default kind, in which every star crosses folders.
func fromGobwas(pattern string) (glob.Set, error) {
	// Alternatives that hold stars or slashes need converting one by one.
	flats := expandBraces(pattern, regexp.MustCompile(`\{[^{}]*[*/][^{}]*\}`))
	for i := range flats {
		flats[i] = regexp.MustCompile(`\*+`).ReplaceAllString(flats[i], "**")
	}
	return fromFlat(pattern, flats)
}

// expandBraces returns a glob for each choice among the alternatives that braces finds. It stops once past maxGlobs.
func expandBraces(pattern string, braces *regexp.Regexp) []string {
	flats := []string{pattern}
	for i := 0; i < len(flats) && len(flats) <= maxGlobs; {
		at := braces.FindStringIndex(flats[i])
		if at == nil {
			i++
			continue
		}
		choices := strings.Split(flats[i][at[0]+1:at[1]-1], ",")
		flats = slices.Replace(flats, i, i+1, product([]string{flats[i][:at[0]]}, product(choices, []string{flats[i][at[1]:]}))...)
	}
	return flats
}

// fromRegexp converts a regular expression that is searched for in the path.
func fromRegexp(pattern string) (glob.Set, error) {
	text := strings.TrimSpace(pattern)
	if rest, verbose := strings.CutPrefix(text, "(?x)"); verbose {
		text = regexp.MustCompile(`(\\.)|\s+|#.*`).ReplaceAllString(rest, "$1")
	}
	tree, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return nil, fmt.Errorf("%w as %s", errNoGlob, pattern)
	}
	choices := spell(tree)
	if choices == nil {
		return nil, fmt.Errorf("%w as %s", errNoGlob, pattern)
	}
	var flats []string
	for _, flat := range choices {
		flat = strings.TrimPrefix(strings.TrimSuffix("**"+flat+"**", textEnd+"**"), "**"+textStart)
		if strings.ContainsAny(flat, textStart+textEnd) {
			return nil, fmt.Errorf("%w as %s", errNoGlob, pattern)
		}
		if flat != "" { // "^$" is the usual way to match nothing
			flats = append(flats, flat)
		}
	}
	return fromFlat(pattern, flats)
}

// textStart and textEnd stand for ^ and $ while a regular expression is spelled out.
const textStart, textEnd = "\x01", "\x02"

// spell returns the flat globs that together match what a regular expression does, or nil if there are none.
func spell(re *syntax.Regexp) []string {
	var choices []string
	switch re.Op {
	case syntax.OpEmptyMatch:
		return []string{""}
	case syntax.OpBeginText:
		return []string{textStart}
	case syntax.OpEndText:
		return []string{textEnd}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL: // nearly always a dot that was not escaped
		return []string{"?"}
	case syntax.OpLiteral:
		if strings.Contains(string(re.Rune), "*") {
			return nil
		}
		if re.Flags&syntax.FoldCase != 0 {
			return []string{anyCase(escapeGlob(string(re.Rune)))}
		}
		return []string{escapeGlob(string(re.Rune))}
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			for r := re.Rune[i]; r <= re.Rune[i+1] && len(choices) <= maxGlobs; r++ {
				choices = append(choices, escapeGlob(string(r)))
			}
		}
	case syntax.OpCapture:
		return spell(re.Sub[0])
	case syntax.OpStar, syntax.OpPlus:
		star := map[string]string{"(?-s:.)": "**", "(?s:.)": "**", "[^/]": "*"}[re.Sub[0].String()]
		if star == "" {
			return nil
		}
		return []string{star} // no path is told apart by an empty stretch of "+"
	case syntax.OpQuest, syntax.OpAlternate, syntax.OpConcat:
		if re.Op != syntax.OpAlternate {
			choices = []string{""}
		}
		for _, sub := range re.Sub {
			part := spell(sub)
			if part == nil || len(choices) > maxGlobs {
				return nil
			}
			if re.Op == syntax.OpConcat {
				choices = product(choices, part)
			} else {
				choices = append(choices, part...)
			}
		}
	default:
	}
	if len(choices) > maxGlobs {
		return nil
	}
	return choices
}

func product(heads, tails []string) []string { return spellings(heads, tails...) }

// fromFlat converts flat globs to jiro's, where ** must be a whole folder name and a glob with no slash matches at any depth.
func fromFlat(pattern string, flats []string) (glob.Set, error) {
	globs := glob.Set{}
	for _, flat := range flats {
		parts := regexp.MustCompile(`\*\*+`).Split(flat, -1)
		choices := parts[:1]
		for i, part := range parts[1:] {
			opens := i == 0 && parts[0] == "" || strings.HasSuffix(parts[i], "/")
			last := i == len(parts)-2 && part == ""
			var stars []string
			switch {
			case opens && last:
				stars = []string{"**"}
			case opens && strings.HasPrefix(part, "/"):
				stars = []string{"*/**"}
			case opens:
				stars = []string{"**/*"}
			case last:
				stars = []string{"*", "*/**"}
			case strings.HasPrefix(part, "/"):
				stars = []string{"*/**"}
			default:
				stars = []string{"*", "*/**/*"}
			}
			if choices = product(choices, product(stars, []string{part})); len(globs)+len(choices) > maxGlobs {
				return nil, fmt.Errorf("%w as %s", errNoGlob, pattern)
			}
		}
		for _, choice := range choices {
			if tidied := tidy(choice); !slices.Contains(globs, tidied) {
				globs = append(globs, tidied)
			}
		}
	}
	return globs, nil
}

// tidy writes a glob that matches the whole path as a person would for jiro.
func tidy(whole string) glob.Pattern {
	whole = strings.ReplaceAll(whole, "**/**/", "**/")
	if name, anywhere := strings.CutPrefix(whole, "**/"); anywhere && !strings.Contains(name, "/") {
		return glob.Pattern(name)
	}
	if !strings.Contains(whole, "/") && whole != "**" {
		whole = "/" + whole
	}
	return glob.Pattern(whole)
}

// anyCase returns a glob that matches letters in either case.
func anyCase(pattern string) string {
	var out strings.Builder
	inClass := false
	for _, r := range pattern {
		inClass = r == '[' || inClass && r != ']'
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper && !inClass {
			fmt.Fprintf(&out, "[%c%c]", lower, upper)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// narrow returns the globs for the files that match both a set of paths and a set of endings, such as "*.py".
func narrow(paths, endings glob.Set) glob.Set {
	both := glob.Set{}
	for _, pattern := range paths {
		for _, ending := range endings {
			for _, text := range withEnding(string(pattern), string(ending[1:])) {
				both = append(both, glob.Pattern(text))
			}
		}
	}
	return both
}

// withEnding returns the globs for the files that match a glob and end in some plain text.
func withEnding(pattern, ending string) []string {
	if strings.HasSuffix(pattern, "**") {
		return []string{pattern + "/*" + ending}
	}
	var globs []string
	stem, open := strings.CutSuffix(pattern, "*")
	if open {
		globs = append(globs, pattern+ending)
	}
	// The glob may spell the ending already, or before a last star the start of it: *.p* holds *.py.
	for n := 1; n <= min(len(stem), len(ending)); n++ {
		if head := stem[:len(stem)-n]; (open || n == len(ending)) && spells(stem[len(head):], ending[:n]) {
			globs = append(globs, head+ending)
		}
	}
	// Or its last star may cover the start of the ending: so does *py.
	head := pattern[:strings.LastIndexByte(pattern, '*')+1]
	if tail := pattern[len(head):]; !open && head != "" && len(tail) < len(ending) && spells(tail, ending[len(ending)-len(tail):]) {
		globs = append(globs, head+ending)
	}
	return globs
}

// spells reports whether a piece of a glob, in which ? is any character, matches a text of the same length.
func spells(piece, text string) bool {
	for i := range len(piece) {
		if piece[i] != '?' && piece[i] != text[i] {
			return false
		}
	}
	return true
}
