package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/glob"
)

// preCommitConfig is .pre-commit-config.yaml.
type preCommitConfig struct {
	Files, Exclude string
	DefaultStages  []string `yaml:"default_stages"`
	HookTypes      []string `yaml:"default_install_hook_types"`
	Repos          []struct {
		Repo  string
		Hooks []preCommitHook
	}
}

type preCommitHook struct {
	ID, Entry, Language, Files, Exclude string

	Args, Stages, Types []string
	TypesOr             []string `yaml:"types_or"`
	ExcludeTypes        []string `yaml:"exclude_types"`
	Dependencies        []string `yaml:"additional_dependencies"`
	PassFilenames       *bool    `yaml:"pass_filenames"`
	AlwaysRun           bool     `yaml:"always_run"`
	Env                 map[string]string
}

func (m *migration) readPreCommit() error {
	file, node, err := m.setting("", ".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml")
	if file == "" || err != nil {
		return err
	}
	var top preCommitConfig
	if err := node.Decode(&top); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	m.found = append(m.found, preCommit)
	for _, repo := range top.Repos {
		for _, hook := range repo.Hooks {
			source := file + ", " + hook.ID
			switch {
			case repo.Repo == "meta", repo.Repo != "local" && strings.HasPrefix(hook.ID, "jiro"):
			case repo.Repo != "local":
				m.leave(source, fmt.Errorf("it comes from %s: install the tool, and add a [[command]] for it", repo.Repo))
			default:
				for _, stage := range top.stages(hook) {
					command, err := top.command(hook, stage)
					if err != nil {
						m.leave(source, err)
						continue
					}
					if hook.AlwaysRun && len(command.Files) > 0 {
						note(&m.Changed, "%s: despite always_run, it now runs only when one of its files changes", source)
					}
					if err := m.carryScript(script{source: source}, command); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// stages returns the git hooks at which a hook runs. One that names none runs at all that pre-commit installs.
func (c preCommitConfig) stages(hook preCommitHook) []git.Hook {
	names := []string{string(git.PreCommit)}
	for _, given := range [][]string{c.HookTypes, c.DefaultStages, hook.Stages} {
		if len(given) > 0 {
			names = given
		}
	}
	var stages []git.Hook
	for _, name := range names {
		switch name {
		case "commit", "push", "merge-commit":
			stages = append(stages, git.Hook("pre-"+name))
		case "manual":
			if len(names) == 1 {
				stages = append(stages, config.NoHook)
			}
		default:
			stages = append(stages, git.Hook(name))
		}
	}
	return stages
}

func (c preCommitConfig) command(hook preCommitHook, stage git.Hook) (config.Command, error) {
	command := config.Command{Name: hook.ID, Hook: stage, Env: hook.Env}
	words := append(splitWords(hook.Entry, true), hook.Args...)
	switch {
	case hook.Language == "fail":
		words = []string{"sh", "-c", `printf '%s\n' "$0" "$@"; exit 1`, strings.TrimSpace(hook.Entry)}
	case hook.Language == "pygrep":
		return command, errors.New("write it as a [[pattern]]")
	case len(hook.Dependencies) > 0, strings.HasPrefix(hook.Language, "docker"):
		return command, errors.New("it runs in an environment that pre-commit builds: install the tool, and add a [[command]] for it")
	case len(words) == len(hook.Args):
		return command, errors.New("its entry is not a command")
	case strings.HasSuffix(hook.Language, "script") && !strings.Contains(words[0], "/"):
		words[0] = "./" + words[0]
	}
	command.Run = commandLine(words)
	passes := hook.PassFilenames == nil || *hook.PassFilenames
	switch stage {
	case git.CommitMsg, git.PrepareCommitMsg:
		if !hook.AlwaysRun && hook.Files+strings.Join(hook.TypesOr, "") != "" || slices.ContainsFunc(hook.Types, func(tag string) bool { return endingsOf(tag) != nil }) {
			return command, fmt.Errorf("at %s it would not match the message's file", stage)
		}
		if passes {
			command.Run += ` "$1"`
		}
		return command, nil
	case git.PreCommit, git.PrePush, "pre-merge-commit", config.NoHook:
	default: // these have no files
		return command, nil
	}
	if passes {
		command.Run += " " + config.FilesWord
	}
	// pre-commit lets any hook edit, and runs them in turn. Those that take no files seldom edit unless they say so.
	command.Fix = stage == git.PreCommit && hook.Language != "fail" && (passes || slices.ContainsFunc([]string{"fmt", "format", "fix", "--write"}, func(sign string) bool {
		return strings.Contains(hook.ID+" "+command.Run, sign)
	}))
	if hook.AlwaysRun && !passes {
		return command, nil
	}
	var err error
	command.Files, command.Exclude, err = c.selection(hook)
	return command, err
}

// selection returns the globs for the files that a hook is given.
func (c preCommitConfig) selection(hook preCommitHook) (files, exclude glob.Set, err error) {
	if c.Files != "" && hook.Files != "" {
		return nil, nil, errors.New("both it and the whole config set files")
	}
	if pattern := cmp.Or(hook.Files, c.Files); pattern != "" {
		if files, err = fromRegexp(pattern); err != nil {
			return nil, nil, err
		}
	}
	for _, pattern := range []string{c.Exclude, hook.Exclude} {
		if pattern != "" {
			globs, err := fromRegexp(pattern)
			if err != nil {
				return nil, nil, err
			}
			exclude = append(exclude, globs...)
		}
	}
	excludedTypes, err := endings(hook.ExcludeTypes)
	if err != nil {
		return nil, nil, err
	}
	// Each of types must hold, and one of types_or.
	required := [][]string{hook.TypesOr}
	for _, tag := range hook.Types {
		if tag != "file" && (tag != "text" || files == nil && len(hook.Types)+len(hook.TypesOr) == 1) {
			required = append(required, []string{tag})
		}
	}
	for _, tags := range required {
		globs, err := endings(tags)
		switch {
		case err != nil:
			return nil, nil, err
		case files == nil:
			files = globs
		case globs != nil:
			files = narrow(files, globs)
		}
	}
	if files != nil && len(files) == 0 {
		return nil, nil, errors.New("no file matches both its files and its types")
	}
	if exclude = append(exclude, excludedTypes...); files == nil && len(exclude) > 0 {
		files = glob.Set{"**"}
	}
	return files, exclude, nil
}

func endings(tags []string) (glob.Set, error) {
	var all glob.Set
	for _, tag := range tags {
		globs := endingsOf(tag)
		if globs == nil {
			return nil, fmt.Errorf("jiro picks files by name, and knows none for the type %s", tag)
		}
		all = append(all, globs...)
	}
	return all, nil
}

// endingsOf returns the globs for one of pre-commit's file types, or nil.
func endingsOf(tag string) glob.Set {
	extensions := map[string]string{
		"python": "py", "javascript": "js mjs cjs", "ts": "ts mts cts", "rust": "rs", "ruby": "rb", "yaml": "yaml yml", "markdown": "md markdown",
		"shell": "sh bash zsh", "html": "html htm", "c": "c h", "c++": "cc cpp cxx hh hpp hxx", "c#": "cs", "kotlin": "kt kts", "terraform": "tf tfvars",
		"jupyter": "ipynb", "elixir": "ex exs", "perl": "pl pm", "jpeg": "jpg jpeg", "cython": "pyx pxd", "haskell": "hs",
	}[tag]
	if slices.Contains(strings.Fields("astro bash css dart go graphql java json jsx less lua mdx nix php png proto pyi rst sass scala scss sql svelte svg swift toml tsx vue xml zig"), tag) {
		extensions = tag
	}
	var globs glob.Set
	for extension := range strings.FieldsSeq(extensions) {
		globs = append(globs, glob.Pattern("*."+extension))
	}
	return globs
}
