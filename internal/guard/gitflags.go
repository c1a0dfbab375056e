package guard

import (
	"strings"
)

// grammar is as much of a git subcommand's options as it takes to tell a flag from a value.
type grammar struct {
	command string
	// valued are the short options that take a value, and optional those whose value can only be attached.
	valued, optional string
	// longValued are the long options that take a value, without their dashes.
	longValued string
	// shortNoVerify is set where -n means --no-verify.
	shortNoVerify bool
}

var grammars = [...]grammar{
	{"commit", "mFCctU", "Su", "message file author date reedit-message reuse-message fixup squash trailer template cleanup pathspec-from-file unified inter-hunk-context", true},
	{"am", "Cp", "S", "whitespace directory exclude include patch-format resolvemsg quoted-cr empty", true},
	{"merge", "mFsX", "S", "message file strategy strategy-option cleanup into-name", false},
	{"pull", "sXo", "Srj", "strategy strategy-option cleanup upload-pack depth deepen shallow-since shallow-exclude refmap server-option negotiation-tip", false},
	{"rebase", "sXxC", "Sr", "onto exec strategy strategy-option whitespace empty trailer", false},
	{"push", "o", "", "repo receive-pack exec push-option recurse-submodules", false},
}

func grammarOf(command string) (grammar, bool) {
	for _, g := range grammars {
		if g.command == command {
			return g, true
		}
	}
	return grammar{}, false
}

type argumentKind uint8

const (
	operand argumentKind = iota
	longOption
	shortOption // the first, or only, of a bundle
	bundledOption
	verbatim // "--", or an option's value
)

// argument is one argument, or one option of a bundle with any value attached to it.
type argument struct {
	kind    argumentKind
	text    string // a short option has no dash
	dropped bool
}

// is reports whether the argument is the long option, which git lets be cut short as far as the given prefix.
func (a argument) is(option, shortest string) bool {
	name, _, _ := strings.Cut(a.text, "=")
	return a.kind == longOption && strings.HasPrefix(option, name) && strings.HasPrefix(name, shortest)
}

func (a argument) isShort(letter string) bool {
	return (a.kind == shortOption || a.kind == bundledOption) && a.text == letter
}

func (g grammar) skipsHooks(a argument) bool {
	return a.is("--no-verify", "--no-veri") || g.shortNoVerify && a.isShort("n")
}

// spell returns an option as it was given, and what a letter stands for.
func (a argument) spell(long string) string {
	if a.kind == longOption {
		return a.text
	}
	return "-" + a.text + " (" + long + ")"
}

func (g grammar) parse(words []string) []argument {
	var args []argument
	ended, wantsValue := false, false
	for _, word := range words {
		switch {
		case wantsValue:
			args, wantsValue = append(args, argument{kind: verbatim, text: word}), false
		case ended || !isFlag(word):
			args = append(args, argument{kind: operand, text: word})
		case word == "--" || word == "--end-of-options":
			args, ended = append(args, argument{kind: verbatim, text: word}), true
		case word[1] == '-':
			args, wantsValue = append(args, argument{kind: longOption, text: word}), strings.Contains(" "+g.longValued, " "+word[2:])
		default:
			for kind, rest := shortOption, word[1:]; rest != ""; kind = bundledOption {
				n := 1
				if strings.Contains(g.valued+g.optional, rest[:1]) {
					n, wantsValue = len(rest), len(rest) == 1 && strings.Contains(g.valued, rest)
				}
				args, rest = append(args, argument{kind: kind, text: rest[:n]}), rest[n:]
			}
		}
	}
	return args
}

// join undoes parse, leaving out what was dropped.
func join(args []argument) []string {
	var words []string
	bundleOpen := false
	for _, arg := range args {
		bundleOpen = bundleOpen && arg.kind == bundledOption
		switch {
		case arg.dropped:
		case bundleOpen:
			words[len(words)-1] += arg.text
		case arg.kind == shortOption || arg.kind == bundledOption:
			words, bundleOpen = append(words, "-"+arg.text), true
		default:
			words = append(words, arg.text)
		}
	}
	return words
}
