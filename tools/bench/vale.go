//go:build unix

package main

import (
	"regexp"
	"strconv"
	"strings"

	"jiro/internal/prose"
)

// Vale has no rules of its own, and its time grows with those that it is given. So it gets two styles:
// a small one, and one that looks for the English phrases that jiro does.
const (
	smallStyle    = ".vale.ini"
	matchingStyle = ".vale-matching.ini"
)

func writeVale(dir string) {
	for file, styles := range map[string]string{smallStyle: "Bench, Few", matchingStyle: "Bench, All"} {
		write(dir, file, "StylesPath = .styles\nMinAlertLevel = warning\n[*.md]\nBasedOnStyles = "+styles+"\n")
	}
	var all []string
	for _, pattern := range prose.EnglishPatterns() {
		all = append(all, expressionFor(pattern))
	}
	write(dir, ".styles/Bench/Passive.yml", valeRule(`(?:is|are|was|were|be|been|being)\s+\w+(?:ed|en)`))
	write(dir, ".styles/Few/Phrases.yml", valeRule("delve into", "rich tapestry", "a testament to", "it is worth noting", "in conclusion"))
	write(dir, ".styles/All/Phrases.yml", valeRule(all...))
}

func valeRule(expressions ...string) string {
	var rule strings.Builder
	rule.WriteString("extends: existence\nmessage: reword it\nlevel: warning\nignorecase: true\ntokens:\n")
	for _, expression := range expressions {
		rule.WriteString("  - " + strconv.Quote(expression) + "\n")
	}
	return rule.String()
}

// expressionFor turns one of jiro's phrases into a regular expression. It leaves out the test for the end of a clause.
func expressionFor(pattern string) string {
	const gap = `\W*`
	var expression strings.Builder
	for term := range strings.FieldsSeq(strings.NewReplacer("[", "", "]", "", "$", "").Replace(pattern)) {
		choices, optional := term, ""
		if len(term) > 1 && strings.HasSuffix(term, "?") {
			choices, optional = term[:len(term)-1], "?"
		}
		switch choices {
		case "^":
			expression.WriteString(`(?<!\w )`)
			continue
		case "*":
			choices = `\w+`
		case "...":
			choices = `[^.!?]{0,80}?`
		default:
			choices = strings.ReplaceAll(regexp.QuoteMeta(choices), `\|`, "|")
		}
		expression.WriteString("(?:(?:" + choices + ")" + gap + ")" + optional)
	}
	return expression.String()
}
