package migrate

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// planPackages keeps the next `npm install` from handing the hooks back to the old manager.
func (m *migration) planPackages() error {
	for i, dir := range m.packageDirs() {
		file, manifest := path.Join(dir, "package.json"), m.manifest(dir)
		old, err := os.ReadFile(m.abs(file))
		if errors.Is(err, os.ErrNotExist) { // tracked, but deleted
			continue
		} else if err != nil {
			return err
		}
		for _, event := range []string{"preinstall", "install", "postinstall", "prepare"} {
			line := m.withJiroInstall(manifest.Scripts[event], manifest.depends("jiro"))
			if line == manifest.Scripts[event] {
				continue
			}
			edited := setScript(old, event, manifest.Scripts[event], line)
			// A deeper package that does not reach up to the repository may be a template or a fixture.
			if bytes.Equal(edited, old) || i > 0 && !strings.Contains(line, "cd ..") {
				note(&m.ToDo, "if %s is installed here, set its %s script to: %s", file, event, line)
				continue
			}
			m.step(replaceFile(m.abs(file), old, edited), "set the %s script of %s to: %s", event, file, line)
			old = edited
			if !manifest.depends("jiro") {
				note(&m.ToDo, "add jiro to the devDependencies of %s, or have everyone install it: a clone without it gets no hooks", file)
			}
		}
		m.adviseRemoval(dir, manifest)
	}
	return nil
}

func (m *migration) adviseRemoval(dir string, manifest manifest) {
	var names []string
	for _, name := range []string{"husky", "lefthook", "@evilmartians/lefthook", "@evilmartians/lefthook-installer", "@arkweid/lefthook", "simple-git-hooks"} {
		if manifest.depends(name) && slices.Contains(m.found, manager(strings.TrimSuffix(path.Base(name), "-installer"))) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return
	}
	remove := "npm uninstall"
	for _, tool := range [][2]string{{"pnpm-lock.yaml", "pnpm remove"}, {"yarn.lock", "yarn remove"}, {"bun.lock", "bun remove"}, {"bun.lockb", "bun remove"}} {
		if m.first(path.Join(dir, tool[0]), tool[0]) != "" {
			remove = tool[1]
		}
	}
	if dir != "." {
		remove = "cd " + quote(dir) + " && " + remove
	}
	note(&m.ToDo, "remove the old manager, whose package can take the hooks back when it is next installed: %s %s && jiro doctor", remove, strings.Join(names, " "))
}

// withJiroInstall returns a package script with `jiro install` in the place of the old manager's installer.
func (m *migration) withJiroInstall(line string, hasJiro bool) string {
	file, err := parseShell(line)
	if err != nil {
		return line
	}
	var calls []*syntax.Stmt
	syntax.Walk(file, func(node syntax.Node) bool {
		if statement, is := node.(*syntax.Stmt); is && m.installsManager(wordsOf(statement)) {
			calls = append(calls, statement)
			return false
		}
		return true
	})
	for _, statement := range slices.Backward(calls) {
		before, call, after := line[:statement.Cmd.Pos().Offset()], "jiro install", line[statement.Cmd.End().Offset():]
		// Where jiro is not among the packages, a build server that lacks it must still be able to install them.
		if !hasJiro && !strings.HasPrefix(strings.TrimSpace(after), "||") {
			if call += " || true"; before+after != "" {
				call = "(" + call + ")"
			}
		}
		line = before + call + after
	}
	return line
}

func (m *migration) installsManager(words []string) bool {
	if len(words) == 0 {
		return false
	}
	tool, _ := unwrap(words)
	if tool[0] == "node" && strings.Contains(strings.Join(tool, " "), "husky") { // husky's own advice for skipping it in CI
		return slices.Contains(m.found, husky)
	}
	owner := manager(strings.Replace(path.Base(tool[0]), "prek", string(preCommit), 1))
	return slices.Contains(m.found, owner) && (owner == husky || owner == simpleGitHooks || slices.Contains(tool, "install"))
}

// setScript changes one script in the text of a package.json, and no other byte.
func setScript(text []byte, event, old, line string) []byte {
	for _, at := range regexp.MustCompile(`"`+event+`"\s*:\s*("(?:[^"\\]|\\.)*")`).FindAllSubmatchIndex(text, -1) {
		var value string
		if json.Unmarshal(text[at[2]:at[3]], &value) == nil && value == old {
			var encoded bytes.Buffer
			encoder := json.NewEncoder(&encoded)
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(line) // any string can be encoded
			return slices.Concat(text[:at[2]], bytes.TrimSpace(encoded.Bytes()), text[at[3]:])
		}
	}
	return text
}
