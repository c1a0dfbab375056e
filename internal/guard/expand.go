package guard

import (
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// unknown stands for text that only running the line would tell.
const unknown = "…"

// spend counts text against the limit on what a line may grow to, and reports whether it fits.
func (sh *shell) spend(texts ...string) bool {
	for i := 0; i < len(texts) && *sh.room >= 0; i++ {
		*sh.room -= len(texts[i]) + 1
	}
	return *sh.room >= 0
}

// text returns a word as one string, as an assignment does.
func (sh *shell) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return strings.Join(sh.fields(word), " ")
}

// document returns the text of a here-document.
func (sh *shell) document(word *syntax.Word) string {
	var text strings.Builder
	for _, part := range word.Parts {
		if literal, is := part.(*syntax.Lit); is {
			text.WriteString(literal.Value)
		} else {
			text.WriteString(sh.part(part, true))
		}
	}
	return text.String()
}

// fields returns the arguments that a word becomes. Package expand would do this, but it brings in cgo.
func (sh *shell) fields(word *syntax.Word) []string {
	if len(word.Parts) == 1 {
		only := word.Parts[0]
		quoted, isQuoted := only.(*syntax.DblQuoted)
		if isQuoted && len(quoted.Parts) == 1 {
			only = quoted.Parts[0]
		}
		if param, is := only.(*syntax.ParamExp); is && param.Param != nil && param.Param.Value == "@" && sh.spend(sh.params...) {
			return sh.params
		} else if is && !isQuoted {
			return strings.Fields(sh.part(param, false))
		}
	}
	var text strings.Builder
	for i, part := range word.Parts {
		piece := sh.part(part, false)
		if _, bare := part.(*syntax.Lit); bare && i == 0 && (piece == "~" || strings.HasPrefix(piece, "~/")) {
			piece = sh.variable("HOME") + piece[1:]
		}
		text.WriteString(piece)
	}
	return []string{text.String()}
}

func (sh *shell) part(part syntax.WordPart, quoted bool) string {
	switch part := part.(type) {
	case *syntax.Lit:
		return unescape(part.Value, quoted)
	case *syntax.SglQuoted:
		if part.Dollar {
			return strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\'`, "'", `\\`, `\`).Replace(part.Value)
		}
		return part.Value
	case *syntax.DblQuoted:
		var text strings.Builder
		for _, inner := range part.Parts {
			text.WriteString(sh.part(inner, true))
		}
		return text.String()
	case *syntax.ParamExp:
		if part.Param != nil && part.Exp == nil && part.Repl == nil && part.Slice == nil && part.Index == nil && !part.Length && !part.Excl {
			if value := sh.variable(part.Param.Value); sh.spend(value) {
				return value
			}
		}
	}
	return unknown
}

func (sh *shell) variable(name string) string {
	if slices.ContainsFunc(sh.vars, func(entry string) bool { return defines(entry, name) }) {
		return sh.vars.Get(name)
	}
	if n := strings.Index("123456789", name); len(name) == 1 && n >= 0 && n < len(sh.params) {
		return sh.params[n]
	}
	if name == "PWD" {
		return sh.dir
	}
	if value, set := os.LookupEnv(name); set && len(value) <= maxValue {
		return value
	}
	return unknown
}

// unescape removes the backslashes that a shell would. In double quotes, few characters can be escaped.
func unescape(text string, quoted bool) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("\"$`\\", text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
