package command

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"jiro/internal/config"
)

// runningVariable lists the commands that are running, so that one which calls jiro or commits does not start itself for ever.
const runningVariable = "JIRO_RUNNING"

func (r *Runner) runningMark(command *config.Command) string {
	return fmt.Sprintf("%.4x:%s", sha256.Sum256([]byte(r.Repo.CommonDir)), command.ID())
}

func (r *Runner) isNested(command *config.Command) bool {
	return slices.Contains(strings.Fields(os.Getenv(runningVariable)), r.runningMark(command))
}

// isHookVariable reports whether git sets a variable for its hooks that would mislead git in another repository,
// such as one that a test suite makes.
func isHookVariable(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	switch name {
	case "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_IMPLICIT_WORK_TREE", "GIT_OBJECT_DIRECTORY",
		"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_CONFIG_PARAMETERS", "GIT_NAMESPACE", "GIT_AUTHOR_DATE", "GIT_REFLOG_ACTION":
		return true
	default:
		return false
	}
}

// environment returns a job's variables. Of two with one name, the later counts.
func (r *Runner) environment(j *job, at place) []string {
	own := map[string]string{
		"PWD":           filepath.Join(at.root, j.Dir),
		"PATH":          joinList(append(ToolFolders(at.root, j.Dir), at.gitWrapper, os.Getenv("PATH"))...),
		runningVariable: strings.TrimSpace(os.Getenv(runningVariable) + " " + r.runningMark(j.Command)),
	}
	if at.gitWrapper != "" {
		own["GIT_TRACE2"] = filepath.Join(at.gitWrapper, traceName)
	}
	if at.copy != nil {
		if sources := editableSources(r.Repo.Root, at.root, j.Dir); len(sources) > 0 {
			own["PYTHONPATH"] = joinList(append(sources, os.Getenv("PYTHONPATH"))...)
		}
	}
	for name, value := range j.Env { // a value is text, but may build on what it replaces: PATH = "bin:$PATH"
		before, set := own[name]
		if !set {
			before = os.Getenv(name)
		}
		own[name] = strings.NewReplacer("${"+name+"}", before, "$"+name, before).Replace(value)
	}
	env := slices.DeleteFunc(os.Environ(), isHookVariable)
	for _, name := range slices.Sorted(maps.Keys(own)) {
		env = append(env, name+"="+own[name])
	}
	return env
}

func joinList(folders ...string) string {
	return strings.Join(slices.DeleteFunc(folders, func(folder string) bool { return folder == "" }), string(os.PathListSeparator))
}

// upwards returns the folder dir of root and each one above it, up to root.
func upwards(root, dir string) []string {
	var folders []string
	for dir = path.Clean(dir); dir != "."; dir = path.Dir(dir) {
		folders = append(folders, filepath.Join(root, dir))
	}
	return append(folders, root)
}

// ToolFolders returns the folders where package managers have put the project's tools, the nearest first.
func ToolFolders(root, dir string) []string {
	scripts := "bin"
	if runtime.GOOS == "windows" {
		scripts = "Scripts"
	}
	var found []string
	for _, folder := range upwards(root, dir) {
		for _, name := range []string{"node_modules/.bin", ".venv/" + scripts, "venv/" + scripts} {
			if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
				found = append(found, filepath.Join(folder, name))
			}
		}
	}
	return found
}

// editableSources returns the copy's version of each folder that `pip install -e` has pointed at the working tree.
// Python would otherwise import the working files.
func editableSources(workingRoot, copyRoot, dir string) []string {
	var sources []string
	for _, folder := range upwards(workingRoot, dir) {
		for _, pattern := range []string{".venv/lib/*/site-packages/*.pth", "venv/lib/*/site-packages/*.pth", ".venv/Lib/site-packages/*.pth"} {
			files, _ := fs.Glob(os.DirFS(folder), pattern)
			for _, file := range files {
				text, _ := os.ReadFile(filepath.Join(folder, file))
				for line := range strings.Lines(string(text)) {
					if within, err := filepath.Rel(workingRoot, strings.TrimSpace(line)); err == nil && filepath.IsLocal(within) {
						sources = append(sources, filepath.Join(copyRoot, within))
					}
				}
			}
		}
	}
	return sources
}
