package evidence

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"jiro/checks/message"
)

var concrete = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		"`[^`\\s][^`\\n]*`", "(?:```|~~~).*\\n\\s*[^`~\\s]", `(?m:^\s*\$ \S)`, // code, a block of it, a command
		`\w\.[a-z]{2,5}\b`, `\w\w\.[chmr]\b`, `(?:^|\s)\.{0,2}/\w`, `\w/[\w.-]*/`, `\b(?:Makefile|Dockerfile)\b`, // a path or a link
		`\b(?:src|lib|app|cmd|pkg|internal|packages|tests?|docs)/\w`, // a folder, and not "and/or"
		`\w\(\)`, `\b[A-Za-z]+_[a-z]\w+`, `\b[a-z]{2,}[A-Z][a-z]{2}`, `\bTest[A-Z]\w+`, // a function or a test
		`\b(?:(?:go|cargo|npm|pnpm|yarn|bun|swift|dotnet|mvn|gradle|make) (?:test|run|check|vet|build)|pytest|jiro gate)\b`,
		`(?i:\b\d+(?:/\d+)? (?:tests? )?(?:pass|fail|ok\b|r[ée]ussi))`, // a count from a test run
	}, "|"))
})

// lookalike matches what has the shape of code or of a path, and points to nothing.
var lookalike = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?i)`(?:yes|no|ok|done|none|n/a|todo|tbd|oui|non|fait|aucune?|[.…-]+)`" + `|(?:^|\s)(?:node|next|nuxt|vue|react)\.js\b`)
})

// isConcrete reports whether the section holds something that a reader could go and check.
func (s *section) isConcrete() bool {
	return concrete().Match(lookalike().ReplaceAll(s.body, []byte(" ")))
}

var lastOfSeries = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s(?:and|or|nor|et|ou|ni)\s`) })

// items counts the different things that the section lists.
func (s *section) items() int {
	seen := map[string]bool{}
	for _, entry := range entries(strings.TrimSpace(string(s.body))) {
		item := message.Fold(strings.TrimFunc(entry, func(r rune) bool { return !unicode.IsLetter(r) }))
		isAside := strings.HasPrefix(item, "which ") || strings.HasPrefix(item, "qui ")
		if !isAside && !slices.Contains([]string{"", "none", "nothing", "n/a", "todo", "tbd", "aucun", "rien", "however", "finally", "enfin"}, item) {
			seen[item] = true
		}
	}
	return len(seen)
}

// entries splits a list: by bullet, else by line and semicolon, else as "a, b and c".
func entries(list string) []string {
	bullets := slices.DeleteFunc(strings.Split(list, "\n"), func(line string) bool {
		mark, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		return !slices.Contains([]string{"-", "*", "+", "•", ".", ")"}, strings.TrimLeft(mark, "0123456789"))
	})
	if len(bullets) > 0 {
		return bullets
	}
	lines, series := strings.FieldsFunc(list, func(r rune) bool { return r == '\n' || r == ';' }), strings.Split(list, ",")
	if len(lines) >= wantedGaps || len(series) == 1 || strings.Contains(list, ";") {
		return lines
	}
	last := len(series) - 1
	return append(series[:last], lastOfSeries().Split(series[last], 2)...)
}
