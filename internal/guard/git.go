package guard

import (
	"slices"
	"strings"

	"jiro/internal/git"
	"jiro/internal/shellword"
)

const (
	// hooked are the subcommands that commit or push, themselves or through others.
	hooked = "commit merge pull push rebase am cherry-pick revert"
	// plain are other subcommands built into git. No alias can replace them, so they pass with no question to git.
	plain = "add apply archive bisect blame branch bundle cat-file check-attr check-ignore check-mailmap check-ref-format checkout " +
		"checkout-index cherry clean clone commit-tree config count-objects credential describe diff diff-files diff-index diff-tree " +
		"difftool fetch for-each-ref format-patch fsck gc grep hash-object help init interpret-trailers log ls-files ls-remote ls-tree " +
		"maintenance merge-base merge-file merge-tree mv name-rev notes prune range-diff read-tree reflog remote repack reset restore " +
		"rev-list rev-parse rm shortlog show show-ref sparse-checkout stash status switch symbolic-ref tag update-index update-ref var " +
		"verify-commit version worktree write-tree"
	// valuedOptions are git's own options that may take the next argument as their value.
	valuedOptions = "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source --shallow-file"

	// maxAliases bounds a chain of aliases. Git itself stops at a loop.
	maxAliases = 32

	hooksAdvice = "the hooks stay on. Fix what they find, or stop and report it"
)

// ShellAlias is an alias that git hands to a shell, with its own folder first on PATH.
type ShellAlias struct {
	Name, Script string
	Args         []string
}

// gitCall is a git command line.
type gitCall struct {
	git.Caller
	command string
	args    []string
}

// read takes git's own options from the front of the words, then the subcommand.
func (g *gitCall) read(words []string) {
	for len(words) > 0 && isFlag(words[0]) {
		n := 1
		if among(words[0], valuedOptions) {
			n = min(2, len(words))
		}
		g.Options, words = append(g.Options, words[:n]...), words[n:]
	}
	if g.command, g.args = "", nil; len(words) > 0 {
		g.command, g.args = words[0], words[1:]
	}
}

func (g *gitCall) words() []string { return append([]string{g.command}, g.args...) }

// expand replaces aliases by what they stand for, as far as one that needs a shell.
func (g *gitCall) expand() *ShellAlias {
	for range maxAliases {
		if g.command == "" || among(g.command, hooked) || among(g.command, plain) {
			break
		}
		value := g.Setting("alias." + g.command)
		if script, needsShell := strings.CutPrefix(value, "!"); needsShell {
			return &ShellAlias{g.command, script, g.args}
		}
		if value == "" {
			break
		}
		g.read(append(splitQuoted(value), g.args...))
	}
	return nil
}

// judgeGit rules on a call of git, and returns its subcommand and arguments with aliases expanded.
// The call is rewritten only if something is dropped.
func (p *Policy) judgeGit(r *Ruling) ([]string, error) {
	g := gitCall{Dir: r.Call.Dir, Env: forQueries(r.Call.Env)}
	g.read(r.Call.Args[1:])
	r.Alias = g.expand()
	asked, objections := g.words(), len(r.Objections)
	if g.command == "config" {
		judgeConfig(r, g.args)
	}
	if g.command == "" || among(g.command, plain) {
		return asked, nil
	}
	g.Options, r.Call.Env = dropOptions(r, g.Options), dropVariables(r, r.Call.Env)
	g.Env = forQueries(r.Call.Env)
	var err error
	if grammar, known := grammarOf(g.command); known {
		args := grammar.parse(g.args)
		for i := range args {
			if grammar.skipsHooks(args[i]) {
				args[i].dropped = true
				r.drop(ruleNoVerify, args[i].spell("--no-verify"), hooksAdvice)
			}
		}
		if g.command == "push" {
			g.Options, err = p.judgePush(r, g.Caller, args)
		}
		g.args = join(args)
	}
	if len(r.Objections) > objections || r.Alias != nil {
		r.Call.Args = slices.Concat(r.Call.Args[:1], g.Options, g.words())
	}
	return asked, err
}

// forQueries leaves out the variables by which a mere question to git would write a file or load code.
func forQueries(env Environment) Environment {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_TRACE") || strings.HasPrefix(entry, "LD_") || strings.HasPrefix(entry, "DYLD_")
	})
}

// guarding returns the call with its shell alias redefined to look in the shims' folder first, as its caller did.
func (a *ShellAlias) guarding(call Call, shims string) Call {
	// cd and pwd spell the folder as this shell's PATH needs it, also on Windows.
	script := `!PATH="$(cd ` + shellword.Quote(shims) + ` && pwd):$PATH"; ` + a.Script
	call.Args = slices.Insert(slices.Clone(call.Args), len(call.Args)-len(a.Args)-1, "-c", "alias."+a.Name+"="+script)
	return call
}
