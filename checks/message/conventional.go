package message

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"jiro/checks"
)

// ConventionalCommit holds a subject to the form of Conventional Commits.
var ConventionalCommit = checks.Rule{
	ID: "conventional-commit", Group: checks.GroupMessage, Severity: checks.Off, Scope: checks.Messages,
	Summary: "Write the subject as type(scope): description",
	Why: "Release tools read versions and changelogs from subjects of this form. The rule checks the form alone: any word is a type, " +
		"the scope and the ! of a breaking change are optional, and the body is free. Merges, reverts and fixups pass.",
	Bad:   checks.Example{Path: checks.MessagePath, Text: "Handle empty input\n"},
	Good:  checks.Example{Path: checks.MessagePath, Text: "fix(parser): handle empty input\n"},
	Check: checkConventional,
}

// toolSubjects start the subjects that git and forges write.
var toolSubjects = []string{
	"Merge branch", "Merge remote", "Merge tag", "Merge commit", "Merge pull request", "Merge PR ", "Merged PR ", "Merged in ",
	"Revert ", `Reapply "`, "fixup! ", "squash! ", "amend! ", "Squashed commit of ", "Squashed '",
}

// namesMerge reports whether a subject is like "Merge main into topic", or like what git writes for a pull from an address.
// When a merge is amended, the hook has only that to go by.
func namesMerge(subject string) bool {
	words := strings.Fields(subject)
	return len(words) > 1 && words[0] == "Merge" && (len(words) == 4 && words[2] == "into" || strings.ContainsAny(words[1], "/:'"))
}

func checkConventional(p *checks.Pass) {
	rest := bytes.TrimLeftFunc(p.Text, unicode.IsSpace)
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	subject := string(bytes.TrimSpace(line))
	if subject == "" || p.Changeset.Merge || namesMerge(subject) || bytes.Contains(rest, []byte("\nThis reverts commit ")) ||
		slices.ContainsFunc(toolSubjects, func(start string) bool { return strings.HasPrefix(subject, start) }) {
		return
	}
	if fault := subjectFault(subject); fault != "" {
		start := len(p.Text) - len(rest)
		p.Report(checks.Diagnostic{
			Span: checks.Span{Start: start, End: start + len(subject)}, Message: fault,
			Hint: `write type(scope): description, as in "fix(parser): handle empty input" or "docs: add an example"`,
		})
	}
}

// subjectFault returns what is wrong with a subject's form, or "".
func subjectFault(subject string) string {
	const untyped = "the subject does not start with a type and a colon"
	if !startsWord([]byte(subject)) || unicode.IsDigit(rune(subject[0])) {
		return untyped
	}
	rest := strings.TrimLeftFunc(subject, func(r rune) bool { return inWord(r) || r == '-' })
	if scoped, has := strings.CutPrefix(rest, "("); has {
		scope, after, closed := strings.Cut(scoped, ")")
		if !closed || strings.TrimSpace(scope) == "" {
			return "the subject's scope is empty or not closed"
		}
		rest = after
	}
	switch description, typed := strings.CutPrefix(strings.TrimPrefix(rest, "!"), ":"); {
	case !typed:
		return untyped
	case description == "":
		return "the subject has no description after its colon"
	case description[0] != ' ':
		return "the subject has no space after its colon"
	default:
		return ""
	}
}
