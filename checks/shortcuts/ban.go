package shortcuts

import (
	"bytes"
	"path"
	"strings"
	"unicode"

	"jiro/checks"
	"jiro/internal/lex"
)

// checkCommitBans finds the comments that say "DO NOT COMMIT" or its like.
func checkCommitBans(p *checks.Pass) {
	if strings.HasSuffix(path.Base(p.Path), "ignore") {
		return
	}
	lines := commentLines(p)
	for i, line := range lines {
		body := line.body.Of(p.Text)
		if mayBanCommit(body) && !namesArgument(p.Text, line) && bansCommit(body, line.follows && bytes.ContainsFunc(lines[i-1].body.Of(p.Text), unicode.IsLetter)) {
			p.Report(checks.Diagnostic{
				Span: line.body, Key: string(proseOf(body)), Message: "this comment says not to commit the change",
				Hint: "finish or undo what it marks, then remove it",
			})
		}
	}
}

// namesArgument reports whether a comment says what an argument means: close(false /* don't commit */).
func namesArgument(text []byte, line commentLine) bool {
	return line.whole.End < len(text) && (text[line.whole.End] == ')' || text[line.whole.End] == ',') && isLower(text[line.body.Start])
}

// mayBanCommit is the cheap test that nearly every comment fails.
func mayBanCommit(line []byte) bool {
	for _, sign := range [...]string{"MIT", "mmit", "MERG", "PUSH", "fore merg"} {
		if bytes.Contains(line, []byte(sign)) {
			return true
		}
	}
	return false
}

// isReminder reports whether a line says in so many words that the lines it marks were not to be committed.
func isReminder(line []byte) bool {
	const reminders list = "|remove before commit|remove before committing|remove this before committing|delete before committing|" +
		"revert before commit|revert before committing|remove before merge|remove before merging|revert before merge|revert before merging|" +
		"supprimer avant commit|supprimer avant de commiter|supprimer avant de committer|retirer avant de commiter|retirer avant de committer|"
	said := proseOf(unquoted(line))
	reminder := said.says(reminders)
	if reminder == "" || len(said.words()) > 8 {
		return false
	}
	// "Rows to delete before committing" names the program's data.
	lead, _, _ := strings.Cut(string(said), " "+reminder+" ")
	subject, isInfinitive := strings.CutSuffix(lead, " to")
	words := strings.Fields(subject)
	return !isInfinitive || len(words) == 0 || !strings.HasSuffix(subject, "s") || list("|needs|has|is|s|lines|logs|prints|").has(words[len(words)-1])
}

// bansCommit tells "DO NOT COMMIT this" from "do not commit the transaction" and "DO NOT COMMIT secrets here".
func bansCommit(line []byte, continues bool) bool {
	const (
		bans list = "|do not commit|don't commit|don’t commit|dont commit|do_not_commit|do-not-commit|donotcommit|nocommit|do not submit|do not merge|" +
			"do not push|no commit|no_commit|ne pas commiter|ne pas committer|ne pas commit|"
		// What a change that is not to be committed is for.
		purposes list = "|todo|fixme|xxx|wip|temp|temporary|debug|local|testing|hack|please|"
		// Standing advice, which is meant to stay.
		advice  list = "|secret|secrets|credentials|keys|passwords|tokens|transaction|transactions|real|any|anything|your|the|if|unless|files|changes to|these two|"
		objects list = "|this|me|these|this line|these lines|this change|these changes|this code|this hack|the next line|the line below|the following|yet|this yet|ceci|ça|"
	)
	lower := []byte(strings.Map(func(r rune) rune {
		if r < 0x80 && isUpper(byte(r)) {
			return r | 0x20
		}
		return r
	}, string(line)))
	if !continues && isReminder(line) {
		return true
	}
	for ban := range bans.all() {
		for at := range occurrences(lower[:min(len(lower), len(line), reach)], ban) {
			written, rest := line[at:at+len(ban)], lower[at+len(ban):min(len(lower), at+reach/16)]
			tail := proseOf(rest)
			if isQuoted(line, at) {
				continue
			}
			if i := bytes.IndexAny(rest, ".,:;!-()[]*<>=#"); i >= 0 {
				rest = rest[:i]
			}
			rest, _, _ = bytes.Cut(rest, []byte("—"))
			object := strings.TrimSpace(string(proseOf(rest)))
			lead := bytes.TrimSpace(bytes.TrimLeftFunc(lower[:at], func(r rune) bool { return !unicode.IsLetter(r) })) // past any emoji
			isOfDatabase := tail.says("|caller|transaction|rollback|") != ""
			startsClause := len(lead) == 0 || !lex.IsWord(lead[len(lead)-1]) || list("|todo|fixme|xxx|wip|please|").has(string(lead))
			if bytes.Equal(written, bytes.ToUpper(written)) {
				isPlain := object == "" || objects.has(object)
				// A step that the program leaves out, or advice to contributors.
				if ban == "do not merge" && object == "here" || ban == "do not submit" && (strings.HasPrefix(object, "issues") || strings.HasPrefix(object, "pull requests")) {
					continue
				}
				isLoose := ban == "no commit" || ban == "no_commit" || ban == "do not push" // also a flag's name, or said of a stack
				if isLoose && isPlain && len(lead) == 0 && !continues && !isOfDatabase ||
					!isLoose && !endsWithArticle(lead) && (isPlain || startsClause && !isOfDatabase && prose(" "+object+" ").says(advice) == "") {
					return true
				}
				continue
			}
			// In lower case it is as often about a transaction, so it must be nearly all that the comment says.
			isAlone := !continues && !isOfDatabase && (len(tail.words()) <= 3 || tail.says(purposes) != "" && tail.says(advice) == "")
			if isAlone && startsClause && (object == "" || objects.has(object)) && !strings.HasSuffix(object, "yet") && strings.Contains(ban, "commit") && ban != "no commit" && ban != "no_commit" &&
				(len(lead) == 0 || nameHas(string(lead), purposes) || lead[len(lead)-1] == '@' || lead[len(lead)-1] == '!') {
				return true
			}
		}
	}
	return false
}
