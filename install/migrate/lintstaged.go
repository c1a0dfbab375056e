package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/glob"
)

// stagedConfig is a lint-staged config. It rules the files below its folder that no deeper one does.
type stagedConfig struct {
	file, dir string
	tasks     *yaml.Node
	err       error
	// shell is set if lint-staged was told to give its tasks to a shell.
	shell bool
}

func (m *migration) findLintStaged() []stagedConfig {
	names := slices.Concat([]string{"package.json", "package.yaml", "package.yml"},
		spellings([]string{".lintstagedrc"}, "", ".json", ".yaml", ".yml"),
		spellings([]string{".lintstagedrc", "lint-staged.config"}, ".mjs", ".mts", ".js", ".ts", ".cjs", ".cts"))
	var dirs []string
	for _, file := range m.files {
		if slices.Contains(names, path.Base(file)) {
			dirs = append(dirs, path.Dir(file))
		}
	}
	slices.Sort(dirs)
	var configs []stagedConfig
	for _, dir := range slices.Compact(dirs) {
		if file, tasks, err := m.setting("lint-staged", within(dir, names...)...); file != "" {
			configs = append(configs, stagedConfig{file: file, dir: dir, tasks: tasks, err: err})
		}
	}
	return configs
}

func isBelow(dir, top string) bool { return top == "." || strings.HasPrefix(dir+"/", top+"/") }

// carryLintStaged carries over what lint-staged does when it is started in a folder with these words.
func (m *migration) carryLintStaged(caller, dir string, words []string) error {
	dir = path.Clean(path.Join(dir, option(words, "--cwd")))
	configs := m.findLintStaged()
	if chosen := cmp.Or(option(words, "--config"), option(words, "-c")); chosen != "" {
		configs = nil
		if file, tasks, err := m.setting("lint-staged", path.Join(dir, chosen)); file != "" {
			configs = []stagedConfig{{file: file, dir: dir, tasks: tasks, err: err}}
		}
	} else if below := slices.DeleteFunc(slices.Clone(configs), func(c stagedConfig) bool { return !isBelow(c.dir, dir) }); len(below) > 0 {
		configs = below
	}
	if len(configs) == 0 {
		m.leave(caller, errors.New("it calls lint-staged, whose config was not found"))
	}
	for _, c := range configs {
		if slices.Contains(m.staged, c.file) {
			continue
		}
		m.staged = append(m.staged, c.file)
		switch {
		case errors.Is(c.err, errNeedsNode):
			m.leave(c.file, c.err)
		case c.err != nil:
			return c.err
		case c.tasks.Kind != yaml.MappingNode:
			m.leave(c.file, errors.New("it is not a table of globs"))
		}
		var deeper glob.Set
		for _, other := range configs {
			if other.dir != c.dir && isBelow(other.dir, c.dir) {
				deeper = append(deeper, glob.Pattern(escapeGlob(other.dir)+"/**"))
			}
		}
		c.shell = slices.Contains(words, "--shell") || slices.Contains(words, "-x") || option(words, "--shell") != ""
		for pattern, tasks := range members(c.tasks) {
			placed := c
			if len(configs) == 1 {
				placed.dir = m.baseOfLone(c, dir, pattern)
			}
			m.carryTasks(placed, pattern, tasks, deeper)
		}
	}
	return nil
}

// baseOfLone returns the folder from which a glob of the only config is read. lint-staged reads it from where it was started, but a script
// does not always show that, so the config's own folder stands unless the start is below it or the glob spells the way down to it.
func (p project) baseOfLone(c stagedConfig, start, pattern string) string {
	startsBelow := isBelow(start, c.dir) && exists(p.abs(start))
	if startsBelow || isBelow(c.dir, start) && isBelow(path.Join(start, pattern), c.dir) {
		return start
	}
	return c.dir
}

func (m *migration) carryTasks(c stagedConfig, pattern string, node *yaml.Node, deeper glob.Set) {
	source := c.file + ", " + pattern
	var tasks list
	if node.Decode(&tasks) != nil || pattern == "ignore" || node.Kind == yaml.ScalarNode && node.Tag != "!!str" {
		m.leave(source, errors.New("it is not a glob with commands"))
		return
	}
	files, exclude, err := fromPicomatch(pattern, commandDir(c.dir))
	for _, task := range tasks {
		switch words := splitWords(task, false); {
		case slices.Equal(words, []string{"git", "add"}): // fix does that
		case err != nil:
			m.leave(source, fmt.Errorf("%s: %w", task, err))
		case len(words) == 0:
			m.leave(source, fmt.Errorf("%q is not a command", task))
		default:
			line := commandLine(words)
			if c.shell {
				line = strings.TrimSpace(task)
			}
			// lint-staged stages the edits of any task, and runs a glob's tasks in order. So does fix.
			m.carry(source, config.Command{
				Name: toolName(words), Run: line + " " + config.FilesWord, Hook: git.PreCommit,
				Files: files, Exclude: append(exclude, deeper...), Fix: true, Dir: commandDir(c.dir),
			})
		}
	}
}

// readUncalledLintStaged deals with the configs that no hook was seen to use.
func (m *migration) readUncalledLintStaged() error {
	if len(m.found)+len(m.Left) == 0 && len(m.findLintStaged()) > 0 {
		return m.carryLintStaged("lint-staged", ".", nil)
	}
	for _, c := range m.findLintStaged() {
		if !slices.Contains(m.staged, c.file) {
			m.leave(c.file, errors.New("no pre-commit hook that was carried over calls lint-staged with this config"))
		}
	}
	return nil
}
