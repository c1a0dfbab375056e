package git

import (
	"slices"
	"strings"
)

// UseProgram sets how git is found, for when PATH leads to a guard's shim. It must be called before any git is started.
func UseProgram(find func() (string, error)) { program = find }

// Caller looks at a repository as someone else's git command will: from its folder, with its variables and its
// options. Where git can't answer, the answer is empty, and that command will meet the same error itself.
type Caller struct {
	Dir     string
	Env     []string
	Options []string // those before the subcommand
}

func (c Caller) ask(args ...string) string {
	line, err := (&Repo{Root: c.Dir, Env: c.Env}).Line(slices.Concat(c.Options, args)...)
	if err != nil {
		return ""
	}
	return line
}

// Setting returns the last value of a key in git's config.
func (c Caller) Setting(key string) string { return c.ask("config", "--get", key) }

// Root returns the top of the working tree.
func (c Caller) Root() string { return c.ask("rev-parse", "--show-toplevel") }

// Branch returns the local branch that a name stands for: HEAD's, or its own.
func (c Caller) Branch(name string) string {
	if strings.HasPrefix(name, "-") {
		return ""
	}
	if branch, is := strings.CutPrefix(c.ask("rev-parse", "--verify", "--quiet", "--symbolic-full-name", name), "refs/heads/"); is {
		return branch
	}
	return ""
}

// HasPushRefspecs reports whether any remote's config says what a push to it updates.
func (c Caller) HasPushRefspecs() bool {
	return c.ask("config", "--get-regexp", `^remote\..*\.push$`) != ""
}
