package config

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jiro/checks"
	"jiro/internal/git"
	"jiro/internal/glob"
	"jiro/internal/nearest"
)

// NoHook is the hook of a command that only `jiro gate` runs.
const NoHook git.Hook = "none"

// FilesWord stands, in a command's text, for the files that it is to work on.
const FilesWord = "{files}"

// Command is a [[command]] entry. Once the config is loaded, Hook is set and Dir is clean, and empty for the root.
type Command struct {
	Name    string            `toml:"name" doc:"The command's name, which is also its rule id."`
	Run     string            `toml:"run" doc:"A line or script for sh. {files} stands for the changed files that match, and $1, $2 for the hook's arguments."`
	Files   glob.Set          `toml:"files" doc:"Run only if a changed file matches. Globs start at the repository's root, or at dir. Default: always run."`
	Exclude glob.Set          `toml:"exclude" doc:"Changed files to leave out."`
	Fix     bool              `toml:"fix" doc:"The command edits files, and its edits join the commit."`
	Hook    git.Hook          `toml:"hook" doc:"Any client hook, or none for gates alone. Default: pre-commit."`
	Timeout string            `toml:"timeout" doc:"How long the command may take, such as 90s or 5m. Default: no limit."`
	Env     map[string]string `toml:"env" doc:"Variables to add to the command's environment."`
	Dir     string            `toml:"dir" doc:"The folder to run in. The command gets only the files below it, by their paths from there."`
	Cache   bool              `toml:"cache" doc:"Leave out files on whose content the command has passed before. For commands that judge each file alone."`
}

// ID returns the id of the command's rule.
func (c *Command) ID() checks.RuleID { return RuleID(c.Name) }

// Limit returns the timeout, or zero for none.
func (c *Command) Limit() time.Duration {
	limit, _ := time.ParseDuration(c.Timeout) // validated
	return limit
}

// TakesFiles reports whether the command's text asks for the files.
// In sh, ${files} is a variable.
func (c *Command) TakesFiles() bool {
	return strings.Count(c.Run, FilesWord) > strings.Count(c.Run, "$"+FilesWord)
}

// Command returns the command with the given id, or nil.
func (c *Config) Command(id checks.RuleID) *Command {
	for i := range c.Commands {
		if c.Commands[i].ID() == id {
			return &c.Commands[i]
		}
	}
	return nil
}

// CommandHooks returns the hooks at which the config runs commands.
func (c *Config) CommandHooks() []git.Hook {
	var hooks []git.Hook
	for i := range c.Commands {
		if hook := c.Commands[i].Hook; hook != NoHook && !slices.Contains(hooks, hook) {
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

func (c *Config) addCommands(v *validator) {
	for i := range c.Commands {
		command, at := &c.Commands[i], key("command").item(i)
		command.normalize()
		command.validate(v, at)
		summary, _, _ := strings.Cut(strings.TrimSpace(command.Run), "\n")
		c.addRule(v, at.field("name"), &checks.Rule{
			ID: command.ID(), Group: checks.GroupCommands, Severity: checks.Error,
			Summary: "Pass " + summary,
			Why:     fmt.Sprintf("A [[command]] in %s, with hook = %q. It fails when it exits with a status other than 0.", Name, command.Hook),
		})
	}
}

func (c *Command) normalize() {
	if c.Hook = git.Hook(strings.ToLower(string(c.Hook))); c.Hook == "" {
		c.Hook = git.PreCommit
	}
	if c.Dir = path.Clean(filepath.ToSlash(c.Dir)); c.Dir == "." {
		c.Dir = ""
	}
	c.Run = strings.ReplaceAll(c.Run, "\r\n", "\n") // to sh, a carriage return is part of a word
}

func (c *Command) validate(v *validator, at key) {
	refuse := func(wrong bool, field, message string) {
		if wrong {
			v.check(at.field(field), errors.New(message))
		}
	}
	refuse(strings.TrimSpace(c.Run) == "", "run", "run is required")
	v.globs(at.field("files"), c.Files)
	v.globs(at.field("exclude"), c.Exclude)
	if hooks := append(git.ClientHooks(), NoHook); !slices.Contains(hooks, c.Hook) {
		v.check(at.field("hook"), nearest.Unknown("hook", c.Hook, hooks))
	} else {
		refuse(c.Fix && c.Hook != git.PreCommit && c.Hook != NoHook, "fix", "fix works only at pre-commit, where edits can still join the commit")
		fileless := slices.Contains([]git.Hook{"pre-rebase", "pre-auto-gc", "applypatch-msg", "sendemail-validate"}, c.Hook)
		refuse(fileless && (len(c.Files) > 0 || c.TakesFiles()), "hook", string(c.Hook)+" has no changed files, so leave out files and "+FilesWord)
	}
	refuse(c.Timeout != "" && c.Limit() <= 0, "timeout", fmt.Sprintf(`timeout must be a time such as "90s" or "5m", not %q`, c.Timeout))
	refuse(c.Dir != "" && !filepath.IsLocal(c.Dir), "dir", "dir must be a folder of the repository, by its path from the root")
	refuse(c.Cache && !c.TakesFiles(), "cache", "cache needs "+FilesWord+" in run, since it works file by file")
	for _, name := range slices.Sorted(maps.Keys(c.Env)) {
		refuse(name == "" || strings.ContainsAny(name, "= \x00"), "env", fmt.Sprintf("%q can't name a variable", name))
	}
}
