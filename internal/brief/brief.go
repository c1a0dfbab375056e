// Package brief is `jiro brief`: what an agent should know before it edits, in few words.
package brief

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/lex"
)

// Principles is the paragraph for an AGENTS.md.
const Principles = "Finish the hidden parts as well as the visible ones. Decide by what is correct, not by how much effort it takes. " +
	"Remove what isn't needed. Work in a loop: implement; review what you wrote; evaluate it against evidence, such as a test's output; " +
	"refine it; step back to see what else it touches; repeat until nothing is left to fix; then report what you ran and saw. " +
	"Run `jiro brief PATH` before you edit a file. Never bypass a hook. You are done when `jiro gate` exits with 0."

// For returns the rules in force for files and folders, which need not exist yet, as lines of text.
func For(root string, cfg *config.Config, names []string) ([]string, error) {
	runner := cfg.Runner()
	policy := runner.Policy
	rest := slices.DeleteFunc(slices.Clone(policy.Rules), func(rule *checks.Rule) bool { return !policy.Enabled(rule) })
	inForce := map[*checks.Rule]bool{}
	for _, name := range names {
		err := eachFile(root, name, func(path string) {
			scope := scopeOf(path, &runner.Options)
			rest = slices.DeleteFunc(rest, func(rule *checks.Rule) bool {
				inForce[rule] = reads(cfg, rule, path, scope) && !policy.Ignored(rule, path, "")
				return inForce[rule]
			})
		})
		if err != nil {
			return nil, err
		}
	}
	var blocks, warns, team, commands []string
	for _, rule := range policy.Rules {
		switch described := "- " + string(rule.ID) + ": " + rule.Summary; {
		case !inForce[rule]:
		case rule.Group == checks.GroupCommands:
			commands = append(commands, string(rule.ID))
		case rule.Group == checks.GroupPatterns:
			team = append(team, described)
		case policy.Severity(rule) == checks.Error:
			blocks = append(blocks, described)
		default: // its id says enough, and keeps the brief short
			warns = append(warns, string(rule.ID))
		}
	}
	var lines []string
	if len(blocks) > 0 {
		lines = slices.Concat([]string{"These block a commit:"}, blocks)
	}
	if len(team) > 0 {
		lines = slices.Concat(lines, []string{"The team's own rules:"}, team)
	}
	if len(warns) > 0 {
		lines = append(lines, "These warn (see jiro explain): "+strings.Join(warns, ", "))
	}
	if len(commands) > 0 {
		lines = append(lines, "Commands that must pass: "+strings.Join(commands, ", "))
	}
	if len(lines) == 0 {
		return []string{"No rule reads these files."}, nil
	}
	return lines, nil
}

// eachFile visits a file, or those below a folder, by their paths from the root.
func eachFile(root, name string, visit func(path string)) error {
	start, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	found := false
	see := func(file string) {
		if relative, err := filepath.Rel(root, file); err == nil && filepath.IsLocal(relative) {
			file = relative
		}
		found = true
		visit(filepath.ToSlash(file))
	}
	err = filepath.WalkDir(start, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			see(file)
		case file != start && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		}
		return nil
	})
	if found || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	see(start)
	return nil
}

// scopeOf returns the scopes that a file falls in, as far as its path tells.
func scopeOf(path string, options *checks.Options) checks.Scope {
	scope := checks.Texts | checks.Entries
	if options.Content.IsPost(path) {
		scope |= checks.Posts
	}
	// A file with no extension may be a script.
	isCode := filepath.Ext(path) == "" || lex.LanguageOf(path, nil)&^lex.Markdown != 0
	if isCode && lex.NotHandwritten(path, nil) == "" {
		scope |= checks.Sources
	}
	return scope
}

func reads(cfg *config.Config, rule *checks.Rule, path string, scope checks.Scope) bool {
	if command := cfg.Command(rule.ID); command != nil {
		return (len(command.Files) == 0 || command.Files.MatchPath(path)) && !command.Exclude.MatchPath(path)
	}
	return !rule.Fixer && rule.Scope&scope != 0 && (rule.Applies == nil || rule.Applies(path))
}
