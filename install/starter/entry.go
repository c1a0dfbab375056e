package starter

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/glob"
)

// Entry is a [[command]] to be written, with a comment above it.
type Entry struct {
	config.Command
	Comment string
}

// Table returns the entry as a person would write it: with only the keys that it needs, and its script unescaped.
func (e Entry) Table() string {
	var lines []string
	if e.Comment != "" {
		lines = append(lines, "# "+strings.Join(strings.FieldsFunc(strings.ToValidUTF8(e.Comment, ""), unicode.IsControl), " "))
	}
	lines = append(lines, "[[command]]", "name = "+quoted(e.Name))
	add := func(needed bool, key, value string) {
		if needed {
			lines = append(lines, key+" = "+value)
		}
	}
	var env []string
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		env = append(env, quoted(name)+" = "+quoted(e.Env[name]))
	}
	add(e.Hook != "" && e.Hook != git.PreCommit, "hook", quoted(string(e.Hook)))
	add(true, "run", script(e.Run))
	add(len(e.Files) > 0, "files", globList(e.Files))
	add(len(e.Exclude) > 0, "exclude", globList(e.Exclude))
	add(e.Fix, "fix", "true")
	add(e.Dir != "", "dir", quoted(e.Dir))
	add(e.Timeout != "", "timeout", quoted(e.Timeout))
	add(len(env) > 0, "env", "{ "+strings.Join(env, ", ")+" }")
	return strings.Join(lines, "\n") + "\n"
}

func script(text string) string {
	hasControl := strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
	if strings.Contains(text, "\n") && !strings.Contains(text, "'''") && !hasControl {
		return "'''\n" + text + "\n'''"
	}
	return quoted(text)
}

func quoted(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.Contains(text, "'") && !strings.ContainsFunc(text, unicode.IsControl) {
		return "'" + text + "'"
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

func globList(globs glob.Set) string {
	items := make([]string, len(globs))
	for i, pattern := range globs {
		items[i] = quoted(string(pattern))
	}
	return "[" + strings.Join(items, ", ") + "]"
}
