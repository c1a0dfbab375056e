// Package migrate turns another hook manager's config into jiro's, and takes the hooks over from it.
package migrate

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiro/install"
	"jiro/install/starter"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/safefile"
)

// Plan is all that a migration would do. Making one changes nothing.
type Plan struct {
	// Addition is the text to add to jiro.toml.
	Addition string
	// Steps are the changes, in order.
	Steps []Step
	// Left is what could not be carried over, Changed what will behave differently, and ToDo what the user must still do.
	Left, Changed, ToDo []string

	repo   *git.Repo
	config *config.Config // with the addition
}

// Step is one change.
type Step struct {
	// What is an instruction: "unset core.hooksPath".
	What string
	do   func() error
}

// manager names a hook manager.
type manager string

const (
	husky          manager = "husky"
	lefthook       manager = "lefthook"
	simpleGitHooks manager = "simple-git-hooks"
	preCommit      manager = "pre-commit"
)

// migration is the state of a plan being made.
type migration struct {
	Plan
	project
	// found are the managers whose config was read. Only they are released.
	found []manager
	// unread are the managers whose config is a program.
	unread  []manager
	entries []starter.Entry
	// staged are the lint-staged configs that were carried over.
	staged []string
	// hookLines are the lines of a table of hooks.
	hookLines []string
}

// New reads the repository's hook managers and plans the move.
func New(repo *git.Repo) (*Plan, error) {
	files, err := starter.Files(repo)
	if err != nil {
		return nil, err
	}
	m := &migration{repo: repo, root: repo.Root, files: files}
	for _, read := range []func() error{m.readHusky, m.readHusky4, m.readSimpleGitHooks, m.readLefthook, m.readPreCommit, m.readUncalledLintStaged, m.findLeftovers} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	if len(m.found)+len(m.staged)+len(m.Left) == 0 {
		return nil, errors.New("found no config of husky, lint-staged, lefthook, simple-git-hooks or pre-commit here\nto start afresh, run: jiro init")
	}
	for _, plan := range []func() error{m.planConfig, m.planHooksPath, m.planShims, m.planLFS, m.planPackages} {
		if err := plan(); err != nil {
			return nil, err
		}
	}
	return &m.Plan, nil
}

// Apply makes the changes and installs the hooks. It returns a line for each thing that it did.
func (p *Plan) Apply() ([]string, error) {
	var did []string
	for _, step := range p.Steps {
		if err := step.do(); err != nil {
			return did, fmt.Errorf("could not %s: %w\nmend that, then run jiro migrate again", step.What, err)
		}
		did = append(did, "done: "+step.What)
	}
	installed, err := install.Install(p.repo, p.config, false)
	return append(did, installed...), err
}

func (m *migration) step(do func() error, format string, args ...any) {
	m.Steps = append(m.Steps, Step{fmt.Sprintf(format, args...), do})
}

func note(list *[]string, format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(*list, line) {
		*list = append(*list, line)
	}
}

// leave lists something that is not carried over.
func (m *migration) leave(source string, why error) { note(&m.Left, "%s: %v", source, why) }

// carry adds a command, unless jiro would refuse it.
func (m *migration) carry(source string, command config.Command) {
	probe := command
	probe.Name = "probe"
	if _, err := config.Parse([]byte(starter.Entry{Command: probe}.Table())); err != nil {
		_, why, _ := strings.Cut(err.Error(), ": ") // the line is in no file yet
		m.leave(source, errors.New(why))
		return
	}
	// As a fixer it runs in a copy, where what it stages can't be the user's unstaged work.
	if command.Hook == git.PreCommit && (strings.Contains(command.Run, "git add") || strings.Contains(command.Run, "git update-index")) {
		command.Fix = true
	}
	if strings.Contains(command.Run, "git stash") {
		note(&m.ToDo, "take git stash out of the command from %s: jiro shows it only what is being committed", source)
	}
	m.entries = append(m.entries, starter.Entry{Comment: "From " + source, Command: command})
}

// planConfig adds, after all that jiro.toml holds, the commands that it lacks.
func (m *migration) planConfig() error {
	file := filepath.Join(m.root, config.Name)
	old, err := os.ReadFile(file)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err != nil && !isNew {
		return err
	}
	if m.config, err = config.Parse(old); err != nil {
		return err
	}
	policy, known := m.config.Runner().Policy, m.config.Commands
	var names, tables []string
	for _, entry := range m.entries {
		if slices.ContainsFunc(known, func(other config.Command) bool { return sameWork(entry.Command, other) }) {
			continue
		}
		if bytes.Contains(bytes.ReplaceAll(old, []byte("\r"), nil), []byte("# "+entry.Comment+"\n")) {
			note(&m.Changed, "%s: %s already has its own version of this, which stays", strings.TrimPrefix(entry.Comment, "From "), config.Name)
			continue
		}
		stem := plainName(entry.Name)
		entry.Name = stem
		for n := 2; policy.Known(entry.ID()) == nil || slices.Contains(names, entry.Name); n++ {
			entry.Name = fmt.Sprintf("%s-%d", stem, n)
		}
		known, names, tables = append(known, entry.Command), append(names, entry.Name), append(tables, entry.Table())
	}
	if len(tables) == 0 {
		return nil
	}
	m.Addition = strings.Join(tables, "\n")
	whole := appendTables(old, m.Addition)
	if m.config, err = config.Parse(whole); err != nil {
		return fmt.Errorf("%s would not load with the commands added, so nothing was changed\n%w", config.Name, err)
	}
	write := replaceFile(file, old, whole)
	if isNew {
		write = func() error { return safefile.Write(file, whole, 0o644) }
	}
	if len(m.found) > 0 {
		note(&m.ToDo, "commit %s, and have teammates run jiro migrate too: their clones still run the old manager", config.Name)
	}
	m.step(write, "add to %s: %s", config.Name, strings.Join(names, ", "))
	return nil
}

func sameWork(a, b config.Command) bool {
	return strings.TrimSpace(a.Run) == strings.TrimSpace(b.Run) && a.Hook == b.Hook && a.Dir == b.Dir &&
		slices.Equal(a.Files, b.Files) && slices.Equal(a.Exclude, b.Exclude) && fmt.Sprint(a.Env) == fmt.Sprint(b.Env)
}

func appendTables(old []byte, tables string) []byte {
	if len(old) > 0 {
		tables = "\n" + tables
		if !bytes.HasSuffix(old, []byte("\n")) {
			tables = "\n" + tables
		}
	}
	if bytes.Contains(old, []byte("\r\n")) {
		tables = strings.ReplaceAll(tables, "\n", "\r\n")
	}
	return slices.Concat(old, []byte(tables))
}

// replaceFile returns the work of replacing a file's bytes, provided that they are still those that the plan read.
func replaceFile(file string, old, edited []byte) func() error {
	return func() error {
		target, err := filepath.EvalSymlinks(file)
		if err != nil {
			return err
		}
		return safefile.Edit(target, filepath.Dir(target), func(now []byte) ([]byte, error) {
			if !bytes.Equal(now, old) {
				return nil, safefile.ErrChanged
			}
			return edited, nil
		})
	}
}

// plainName makes a name that is easy to give to JIRO_SKIP.
func plainName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_' })
	if len(words) == 0 {
		return "command"
	}
	return strings.Join(words, "-")
}
