package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"jiro/internal/config"
	"jiro/internal/git"
)

var errNoSuchHook = errors.New("jiro runs no commands at this hook")

func isClientHook(name string) bool { return slices.Contains(git.ClientHooks(), git.Hook(name)) }

// huskyFolder returns the folder of scripts that a value of core.hooksPath leads to, or "" if that is not husky's.
func (p project) huskyFolder(hooksPath string) string {
	if relative, err := filepath.Rel(p.root, hooksPath); err == nil {
		hooksPath = relative
	}
	dir := strings.TrimSuffix(path.Clean(filepath.ToSlash(hooksPath)), "/_")
	if filepath.IsLocal(dir) && (path.Base(dir) == ".husky" || p.first(within(dir, "_/husky.sh", "_/h")...) != "") {
		return dir
	}
	return ""
}

// findHusky returns the folder that husky 5 or later uses, or will use once it is installed in this clone.
func (m *migration) findHusky() (string, error) {
	settings, err := m.repo.Settings(`^core\.hookspath$`)
	if err != nil {
		return "", err
	}
	for _, setting := range slices.Backward(settings) {
		if dir := m.huskyFolder(setting.Value); dir != "" {
			return dir, nil
		}
	}
	var candidates []string
	for _, dir := range m.packageDirs() {
		if _, args, found := strings.Cut(m.manifest(dir).Scripts["prepare"], "husky "); found {
			if words := strings.Fields(strings.TrimPrefix(args, "install")); len(words) > 0 {
				candidates = append(candidates, path.Clean(words[0]))
			}
		}
		candidates = append(candidates, path.Join(dir, ".husky"))
	}
	for _, dir := range append(candidates, ".husky") {
		if info, err := os.Stat(m.abs(dir)); err == nil && info.IsDir() && filepath.IsLocal(dir) {
			return dir, nil
		}
	}
	return "", nil
}

// readHusky reads the scripts of husky 5 and later.
func (m *migration) readHusky() error {
	dir, err := m.findHusky()
	if dir == "" {
		return err
	}
	m.found = append(m.found, husky)
	for _, name := range []string{"reference-transaction", "post-index-change", "push-to-checkout", "post-update"} {
		if file := m.first(path.Join(dir, name)); file != "" {
			m.leave(file, errNoSuchHook)
		}
	}
	for _, hook := range git.ClientHooks() {
		file := m.first(path.Join(dir, string(hook)))
		if file == "" {
			continue
		}
		text, err := m.text(file)
		if err != nil {
			return err
		}
		command, shebang := config.Command{Hook: hook, Run: text}, ""
		if strings.HasPrefix(text, "#!") {
			shebang, command.Run, _ = strings.Cut(text, "\n")
		}
		isShell := shebang == "" || strings.HasSuffix(programOf(shebang), "sh")
		needsHusky := strings.Contains(text, "husky.sh") || strings.Contains(text, "lint-staged")
		if shebang != "" && programOf(shebang) != "sh" && (!isShell || !needsHusky) {
			interpreter := strings.TrimPrefix(strings.TrimSpace(shebang[2:]), "/usr/bin/env ")
			if isShell {
				interpreter += " -e"
			}
			command.Name, command.Run = string(hook), interpreter+" "+quote(file)+` "$@"`
			m.carry(file, command)
			note(&m.ToDo, "keep %s: %s runs it", file, config.Name)
			continue
		}
		if err := m.carryScript(script{source: file, self: file, stopOnError: true}, command); err != nil {
			return err
		}
	}
	return nil
}

// programOf returns the name of the interpreter in a "#!" line.
func programOf(shebang string) string {
	for word := range strings.FieldsSeq(strings.TrimPrefix(shebang, "#!")) {
		if name := path.Base(word); name != "env" && word[0] != '-' {
			return name
		}
	}
	return "sh"
}

// readHusky4 reads the table of hooks that husky kept up to version 4.
func (m *migration) readHusky4() error {
	if slices.Contains(m.found, husky) {
		return nil // later versions pay it no heed
	}
	names := append(spellings([]string{".huskyrc"}, "", ".json", ".yaml", ".yml", ".js", ".cjs"), "husky.config.js", "husky.config.cjs")
	for _, dir := range slices.Concat([]string{"."}, m.packageDirs()) {
		if dir != "." && !m.manifest(dir).depends(string(husky)) {
			continue
		}
		file, node, err := m.setting("husky", within(dir, append([]string{"package.json"}, names...)...)...)
		if file != "" {
			return m.carryTable(husky, file, dir, member(node, "hooks"), err)
		}
	}
	return nil
}

func (m *migration) readSimpleGitHooks() error {
	names := spellings([]string{".simple-git-hooks", "simple-git-hooks"}, ".cjs", ".js", ".mjs", ".json")
	for _, dir := range slices.Concat([]string{"."}, m.packageDirs()) {
		if dir != "." && !m.manifest(dir).depends(string(simpleGitHooks)) {
			continue
		}
		file, node, err := m.setting(string(simpleGitHooks), within(dir, append(names, "package.json")...)...)
		if node != nil && node.Kind == yaml.ScalarNode { // the path of the real config
			file, node, err = m.setting(string(simpleGitHooks), path.Join(dir, node.Value))
		}
		if file != "" {
			return m.carryTable(simpleGitHooks, file, "", node, err)
		}
	}
	return nil
}

// carryTable carries over a table of shell lines by hook, or deals with the error from reading it.
func (m *migration) carryTable(owner manager, file, dir string, table *yaml.Node, err error) error {
	if errors.Is(err, errNeedsNode) {
		m.unread = append(m.unread, owner)
		m.leave(file, fmt.Errorf("%w; until you remove it, %s keeps its hooks", err, owner))
		return nil
	}
	if err != nil {
		return err
	}
	m.found = append(m.found, owner)
	for hook, line := range members(table) {
		source := file + ", " + hook
		switch {
		case hook == "preserveUnused":
		case !isClientHook(hook):
			m.leave(source, errNoSuchHook)
		case line.Kind != yaml.ScalarNode:
			m.leave(source, errors.New("it is not a shell line"))
		default:
			m.hookLines = append(m.hookLines, line.Value)
			err = cmp.Or(err, m.carryScript(script{source: source}, config.Command{Hook: git.Hook(hook), Run: line.Value, Dir: commandDir(dir)}))
		}
	}
	return err
}
