package guard

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Environment is variables as NAME=VALUE. Its methods leave it unchanged.
type Environment []string

func defines(entry, name string) bool {
	has, _, _ := strings.Cut(entry, "=")
	return has == name || runtime.GOOS == "windows" && strings.EqualFold(has, name)
}

// Get returns a variable's value, or "".
func (e Environment) Get(name string) string {
	for _, entry := range e {
		if defines(entry, name) {
			return entry[len(name)+1:]
		}
	}
	return ""
}

// Without returns the environment less a variable.
func (e Environment) Without(name string) Environment {
	return slices.DeleteFunc(slices.Clone(e), func(entry string) bool { return defines(entry, name) })
}

// With returns the environment with a variable set.
func (e Environment) With(name, value string) Environment {
	return append(e.Without(name), name+"="+value)
}

// Here returns the call of a program from this process.
func Here(args []string) Call {
	dir, _ := os.Getwd() // in a folder that is gone, the program fails in its own way
	return Call{Dir: dir, Env: os.Environ(), Args: args}
}

// from returns a path as seen from a folder.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func asksForHelp(args []string) bool { return hasFlag(args, "--help") || slices.Contains(args, "-h") }

// hasWords reports whether a program's arguments start with the wanted subcommands, and have the wanted flags anywhere.
// Which flags take a value is not known, so the word after any flag may be passed over.
func hasWords(args []string, wanted ...string) bool {
	at := 0
	for _, want := range wanted {
		if isFlag(want) {
			if !hasFlag(args, want) {
				return false
			}
			continue
		}
		for ; at < len(args) && args[at] != want; at++ {
			if mayBeValue := at > 0 && isFlag(args[at-1]) && !strings.Contains(args[at-1], "="); !isFlag(args[at]) && !mayBeValue {
				return false
			}
		}
		if at++; at > len(args) {
			return false
		}
	}
	return true
}

// hasFlag finds a flag with or without a value, and the letters of -rf however they are bundled.
func hasFlag(args []string, want string) bool {
	var letters strings.Builder
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if arg == want || strings.HasPrefix(arg, want+"=") {
			return true
		}
		if isBundle(arg) {
			letters.WriteString(arg)
		}
	}
	return isBundle(want) && strings.Trim(want, letters.String()) == ""
}

// isBundle tells short flags such as -rf from long ones with a single dash, such as -destroy.
func isBundle(arg string) bool {
	return isFlag(arg) && len(arg) <= 5 && !strings.ContainsAny(arg[1:], "-=")
}

// splitQuoted splits text as git splits an alias: at white space, with quotes and backslashes and nothing else of a shell's.
func splitQuoted(text string) []string {
	var (
		words []string
		word  []byte
		quote byte
	)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote == 0 && strings.IndexByte(" \t\r\n", c) >= 0:
			if word != nil {
				words, word = append(words, string(word)), nil
			}
		case quote == 0 && (c == '\'' || c == '"'):
			if quote = c; word == nil {
				word = []byte{} // a pair of quotes is a word
			}
		case quote != 0 && c == quote:
			quote = 0
		case c == '\\' && quote != '\'' && i+1 < len(text):
			i++
			word = append(word, text[i])
		default:
			word = append(word, c)
		}
	}
	if word != nil {
		words = append(words, string(word))
	}
	return words
}

// among reports whether a word is in a list of words with spaces between them.
func among(word, list string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(" "+list+" ", " "+word+" ")
}
