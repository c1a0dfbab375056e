package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/glob"
)

// lefthookSettings are the keys of lefthook's config that are not hooks.
type lefthookSettings struct {
	SourceDir   string `yaml:"source_dir"`
	GlobMatcher string `yaml:"glob_matcher"`
	Templates   map[string]string
}

// job is a hook, a group, a command or a script in lefthook's config: they share their keys.
type job struct {
	Name, Run, Script, Runner, Args, Root, Files, Timeout string

	Glob, Tags          list
	Exclude, Skip, Only yaml.Node
	Setup               yaml.Node
	Env                 map[string]string
	Priority            int
	Piped, Interactive  bool
	StageFixed          bool `yaml:"stage_fixed"`
	FileTypes           list `yaml:"file_types"`
	ExcludeTags         list `yaml:"exclude_tags"`
	Group               *job
	Jobs                []job
	Commands, Scripts   map[string]job

	excluded glob.Set // by it and the jobs around it
}

// lefthookHook is what all the jobs of one hook share.
type lefthookHook struct {
	*migration
	lefthookSettings
	hook git.Hook
}

func (m *migration) readLefthook() error {
	extensions := []string{".yml", ".yaml", ".json", ".jsonc", ".toml"}
	file, node, err := m.setting("", spellings([]string{"lefthook", ".lefthook", ".config/lefthook"}, extensions...)...)
	if file == "" || err != nil {
		return err
	}
	m.found = append(m.found, lefthook)
	if local := m.first(spellings([]string{"lefthook-local", ".lefthook-local", ".config/lefthook-local"}, extensions...)...); local != "" {
		m.leave(local, errors.New("these settings are yours alone, and jiro.toml is the team's"))
	}
	var settings lefthookSettings
	if err := node.Decode(&settings); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	for key, value := range members(node) {
		source := file + ", " + key
		var hook job
		switch err := value.Decode(&hook); {
		case key == "extends", key == "remotes", key == "remote", key == "rc":
			m.leave(source, errors.New("jiro reads no other file, so copy what you need from it"))
		case key == "<<":
			m.leave(source, errors.New("hooks that are merged in are not read, so write them out and migrate again"))
		case !isClientHook(key):
			if len(hook.children()) > 0 {
				m.leave(source, errNoSuchHook)
			}
		case err != nil:
			return fmt.Errorf("%s: %w", source, err)
		default:
			if err := (lefthookHook{m, settings, git.Hook(key)}).carryJob(source, hook); err != nil {
				return err
			}
		}
	}
	return nil
}

// children returns the jobs within a job, in the order that lefthook runs them.
func (j job) children() []job {
	if j.Group != nil {
		return []job{*j.Group}
	}
	all := slices.Clone(j.Jobs)
	for kind, named := range []map[string]job{j.Scripts, j.Commands} {
		var some []job
		for name, child := range named {
			if child.Name = name; kind == 0 {
				child.Script = name
			}
			some = append(some, child)
		}
		slices.SortFunc(some, func(a, b job) int {
			return cmp.Or(cmp.Compare(uint(a.Priority-1), uint(b.Priority-1)), cmp.Compare(leadingNumber(a.Name), leadingNumber(b.Name)), cmp.Compare(a.Name, b.Name))
		})
		all = append(all, some...)
	}
	return all
}

// leadingNumber returns the number that a name starts with, or else the largest.
func leadingNumber(name string) uint64 {
	n, err := strconv.ParseUint(name[:len(name)-len(strings.TrimLeft(name, "0123456789"))], 10, 64)
	if err != nil {
		return 1<<64 - 1
	}
	return n
}

// inherit returns a child with the settings of the job around it.
func (j job) inherit(child job) job {
	child.Root, child.Files = cmp.Or(child.Root, j.Root), cmp.Or(child.Files, j.Files)
	child.Glob, child.Tags = slices.Concat(j.Glob, child.Glob), slices.Concat(j.Tags, child.Tags)
	child.FileTypes, child.ExcludeTags, child.excluded = slices.Concat(j.FileTypes, child.FileTypes), j.ExcludeTags, j.excluded
	env := map[string]string{}
	maps.Copy(env, j.Env)
	maps.Copy(env, child.Env)
	child.Env = env
	return child
}

func (h lefthookHook) carryJob(source string, j job) error {
	if j.Skip.Value == "true" || slices.ContainsFunc(j.ExcludeTags, func(tag string) bool { return tag == j.Name || slices.Contains(j.Tags, tag) }) {
		return nil
	}
	excluded, err := h.exclusions(j.Exclude)
	if err = cmp.Or(err, j.unsupported()); err != nil {
		h.leave(source, err)
		return nil
	}
	j.excluded = slices.Concat(j.excluded, excluded)
	if !j.Skip.IsZero() && j.Skip.Value != "false" {
		note(&h.Changed, "%s: it now runs whatever its skip says", source)
	}
	if !j.Setup.IsZero() {
		h.leave(source+", setup", errors.New("jiro has no set-up step"))
	}
	children := j.children()
	if len(children) == 0 {
		if j.Run+j.Script == "" {
			return nil
		}
		command, err := h.command(source, j)
		if err != nil {
			h.leave(source, err)
			return nil
		}
		return h.carryScript(script{source: source}, command)
	}
	from := len(h.entries)
	for _, child := range children {
		name := source
		if label := cmp.Or(child.Name, child.Script, child.Run); label != "" {
			name += ", " + strings.SplitN(label, "\n", 2)[0]
		}
		if err := h.carryJob(name, j.inherit(child)); err != nil {
			return err
		}
	}
	if j.Piped || slices.ContainsFunc(children, func(child job) bool { return child.Priority != 0 }) {
		h.keepOrder(source, from)
	}
	return nil
}

func (j job) unsupported() error {
	switch {
	case !j.Only.IsZero():
		return errors.New("jiro has nothing like only: put the test in the command")
	case j.Interactive:
		return errors.New("jiro gives commands no terminal")
	case len(j.FileTypes) > 0:
		return errors.New("jiro picks files by name, not by file_types")
	}
	return nil
}

// keepOrder joins the entries from an index on into one command that runs them in turn, where they are alike enough.
func (h lefthookHook) keepOrder(source string, from int) {
	entries := h.entries[from:]
	checkers, alike := 0, true
	var lines []string
	for i, entry := range entries {
		if !entry.Fix || checkers > 0 { // fixers keep their order, before the rest
			checkers++
		}
		lines = append(lines, "(\n"+entry.Run+"\n)")
		if !strings.ContainsAny(entry.Run, "\n;|&#") && !strings.HasPrefix(entry.Run, "cd ") {
			lines[i] = entry.Run
		}
		entry.Run = entries[0].Run
		alike = alike && sameWork(entry.Command, entries[0].Command) && entry.Fix == entries[0].Fix && entry.Timeout == ""
	}
	switch {
	case checkers < 2:
	case alike:
		entries[0].Name, entries[0].Comment, entries[0].Run = string(h.hook), "From "+source, strings.Join(lines, " &&\n")
		h.entries = h.entries[:from+1]
	default:
		note(&h.Changed, "%s: its commands now run side by side; join with && those that must run in order", source)
	}
}

func (h lefthookHook) globs(patterns list) (glob.Set, error) {
	var all glob.Set
	for _, pattern := range slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool { return pattern == "" }) {
		if h.GlobMatcher == "doublestar" {
			all = append(all, tidy(pattern))
			continue
		}
		globs, err := fromGobwas(pattern)
		if err != nil {
			return nil, err
		}
		all = append(all, globs...)
	}
	return all, nil
}

// exclusions reads a list of globs, or the one regular expression that lefthook 1 took.
func (h lefthookHook) exclusions(node yaml.Node) (glob.Set, error) {
	var patterns list
	if node.IsZero() {
		return nil, nil
	}
	if err := node.Decode(&patterns); err != nil {
		return nil, err
	}
	if node.Kind == yaml.ScalarNode && (strings.ContainsAny(node.Value, `\^$|(`) || strings.Contains(node.Value, ".*")) {
		return fromRegexp(node.Value)
	}
	return h.globs(patterns)
}

// heedCase spells out either case in the globs that need it here, since lefthook's match in any case.
func (h lefthookHook) heedCase(globs glob.Set) glob.Set {
	for i, pattern := range globs {
		lower := glob.Pattern(strings.ToLower(string(pattern)))
		if slices.ContainsFunc(h.files, func(file string) bool { return lower.MatchPath(strings.ToLower(file)) && !pattern.MatchPath(file) }) {
			globs[i] = glob.Pattern(anyCase(string(pattern)))
		}
	}
	return globs
}

func (h lefthookHook) command(source string, j job) (config.Command, error) {
	command := config.Command{
		Name: j.Name, Hook: h.hook, Dir: commandDir(j.Root), Timeout: j.Timeout, Env: j.Env, Fix: j.StageFixed && h.hook == git.PreCommit,
	}
	run := j.Run + " " + j.Args
	if j.Script != "" {
		up := strings.Repeat("../", len(strings.FieldsFunc(command.Dir, func(r rune) bool { return r == '/' })))
		file := path.Join(cmp.Or(h.SourceDir, ".lefthook"), string(h.hook), j.Script)
		run = j.Runner + " " + quote(up+file) + " " + cmp.Or(j.Args, "{0}")
		command.Name = strings.TrimSuffix(cmp.Or(j.Name, j.Script), path.Ext(j.Script))
		note(&h.ToDo, "keep %s: %s runs it", file, config.Name)
	}
	var err error
	if command.Run, err = h.fillTemplates(run, j); err != nil {
		return command, err
	}
	if j.Files != "" && !h.listsChange(j.Files) {
		note(&h.Changed, "%s: whether it runs no longer depends on its files command", source)
	}
	// Elsewhere, lefthook has no files to filter, and always runs the job.
	if h.hook == git.PreCommit || h.hook == git.PrePush || h.listsChange(j.Files) || command.TakesFiles() {
		command.Files, err = h.globs(j.Glob)
		command.Files, command.Exclude = h.heedCase(command.Files), j.excluded
		if len(command.Files) == 0 && command.Dir != "" {
			command.Files = glob.Set{glob.Pattern(escapeGlob(command.Dir) + "/**")}
		} else if len(command.Files) == 0 && len(command.Exclude) > 0 {
			command.Files = glob.Set{"**"}
		}
	}
	return command, err
}
