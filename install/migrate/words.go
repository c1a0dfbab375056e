package migrate

import (
	"path"
	"slices"
	"strings"

	"jiro/internal/config"
)

// unwrap returns the words after any package runner, and whether the first of them may name a package script.
func unwrap(words []string) (rest []string, byScript bool) {
	inRunner := false
	for i, word := range words[:len(words)-1] {
		switch {
		case slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, word):
			inRunner, byScript = true, true
		case slices.Contains([]string{"npx", "pnpx", "bunx", "exec", "dlx", "corepack", "env", "cross-env"}, word):
			inRunner, byScript = true, false
		case inRunner && (word == "run" || word == "run-script" || word == "x" || strings.HasPrefix(word, "-") || strings.Contains(word, "=")):
		default:
			return words[i:], byScript
		}
	}
	return words[len(words)-1:], byScript
}

// option returns the value of a flag among the words, or "".
func option(words []string, flag string) string {
	for i, word := range words {
		if value, joined := strings.CutPrefix(word, flag+"="); joined {
			return value
		}
		if word == flag && i+1 < len(words) {
			return words[i+1]
		}
	}
	return ""
}

// toolName returns the name of the tool or script that a command runs.
func toolName(words []string) string {
	tool, _ := unwrap(words)
	if len(tool) > 1 && slices.Contains([]string{"sh", "bash", "node", "python", "python3"}, tool[0]) && !strings.HasPrefix(tool[1], "-") {
		tool = tool[1:]
	}
	name := path.Base(tool[0])
	if len(tool) > 1 && slices.Contains([]string{"make", "just", "task", "go", "cargo", "git", "uv", "poetry", "mise"}, name) && !strings.HasPrefix(tool[1], "-") {
		return name + "-" + tool[1]
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// quote returns text as one word for sh, in which jiro finds no {files}.
func quote(text string) string {
	if text != "" && !strings.ContainsAny(text, " \t\n\"'\\$`&|;<>()*?[]{}#~!") {
		return text
	}
	return "'" + strings.NewReplacer("'", `'\''`, config.FilesWord, "{''files}").Replace(text) + "'"
}

// commandLine returns the shell text that starts a program with just these words.
func commandLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

// splitWords splits a line as the managers that use no shell do: at spaces, except within quotes.
// Backslashes escape for pre-commit, and not for lint-staged.
func splitWords(line string, escapes bool) []string {
	var (
		words           []string
		word            strings.Builder
		open            rune
		inWord, escaped bool
	)
	for _, r := range line + " " {
		switch {
		case escaped:
			if open != 0 && r != open && r != '\\' {
				word.WriteByte('\\')
			}
			word.WriteRune(r)
			escaped = false
		case escapes && r == '\\' && open != '\'':
			escaped, inWord = true, true
		case open != 0 && r == open:
			open = 0
		case open == 0 && (r == '"' || r == '\''):
			open, inWord = r, true
		case open != 0 || !strings.ContainsRune(" \t\n", r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if inWord { // a quote was left open
		return nil
	}
	return words
}
