package shortcuts

import (
	"path"
	"strings"

	"jiro/internal/lex"
)

// mayBeProgram reports whether a path is in a language whose code is read, or has no extension and so may have a shebang.
func mayBeProgram(file string) bool {
	return path.Ext(file) == "" || lex.LanguageOf(file, nil).Is(programs)
}

// inFolder reports whether one of a path's folders is in the list, in any case.
func inFolder(file string, folders list) bool {
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(file)), "/") {
		if folders.has(folder) {
			return true
		}
	}
	return false
}

// isNamed reports whether one of the words of a file's name is in the list.
func isNamed(file string, words list) bool {
	name := path.Base(file)
	return nameHas(strings.TrimSuffix(name, path.Ext(name)), words)
}

// nameHas reports whether one of the words of a name is in the list.
func nameHas(name string, words list) bool { return nameAny(name, words.has) }

// endsWithWord reports whether the last word of a name is in the list.
func endsWithWord(name string, words list) (found bool) {
	nameAny(name, func(word string) bool {
		found = words.has(word)
		return false
	})
	return found
}

// nameAny reports whether one of the words of a name in camelCase, snake_case or their like passes a test, in lower case.
func nameAny(name string, test func(word string) bool) bool {
	start := 0
	for at := 0; at <= len(name); at++ {
		separates := at == len(name) || !isLower(name[at]) && !isUpper(name[at])
		if !separates && (at == start || !isUpper(name[at]) || isUpper(name[at-1]) && (at+1 == len(name) || !isLower(name[at+1]))) {
			continue
		}
		if at > start && test(strings.ToLower(name[start:at])) {
			return true
		}
		if start = at; separates {
			start++
		}
	}
	return false
}

func isTestPath(file string) bool {
	return isNamed(file, "|test|tests|spec|specs|cy|e2e|conftest|") || strings.HasSuffix(file, ".bats") ||
		inFolder(file, "|test|tests|__tests__|spec|specs|e2e|cypress|testing|testdata|fixtures|")
}

// isFixture reports whether a file is in a folder of what tests read or run, as opposed to the tests.
func isFixture(file string) bool {
	return inFolder(file, "|testdata|test_data|test-data|fixture|fixtures|_fixtures|__fixtures__|__testfixtures__|test-fixtures|test_fixtures|testfiles|") ||
		list("|/test/resources/|/tests/resources/|/test/data/|/tests/data/|/test/_files/|/tests/_files/|").in([]byte("/"+file))
}
