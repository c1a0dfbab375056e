package migrate

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"jiro/internal/config"
	"jiro/internal/git"
)

// listsChange reports whether a job's files command lists what jiro's {files} does at the hook.
func (h lefthookHook) listsChange(files string) bool {
	isDiff := strings.HasPrefix(files, "git diff") && strings.Contains(files, "--name-only") && !strings.ContainsAny(files, "|*") && !strings.Contains(files, " -- ")
	return isDiff && (h.hook == git.PrePush || strings.HasPrefix(string(h.hook), "post-") || h.hook == git.PreCommit && (strings.Contains(files, "--cached") || strings.Contains(files, "--staged")))
}

// withAllFiles returns a pipeline that gives every tracked file to a plain command which ends in {all_files}, or else "".
// Git's pathspecs match as lefthook's default globs do, but have no braces.
func (h lefthookHook) withAllFiles(run string, j job) string {
	command, found := strings.CutSuffix(strings.TrimSpace(run), " {all_files}")
	if !found || strings.ContainsAny(command, "\n;&|<>(") || strings.Contains(strings.SplitN(command, " ", 2)[0], "=") ||
		h.GlobMatcher == "doublestar" || j.Root != "" {
		return ""
	}
	words := []string{"git", "ls-files", "-z", "--"}
	add := func(magic, pattern string) {
		for _, choice := range expandBraces(pattern, regexp.MustCompile(`\{[^{}]*\}`)) {
			words = append(words, magic+choice)
		}
	}
	for _, pattern := range j.Glob {
		add(":(icase)", pattern)
	}
	for _, pattern := range j.excluded {
		if !strings.Contains(string(pattern), "/") {
			pattern = "**/" + pattern
		}
		add(":(exclude,glob)", strings.TrimPrefix(string(pattern), "/"))
	}
	if len(words) > maxGlobs {
		return ""
	}
	return commandLine(words) + " | xargs -0 " + command
}

// fillTemplates turns lefthook's {templates} into jiro's {files} and the shell's arguments.
func (h lefthookHook) fillTemplates(run string, j job) (string, error) {
	for _, name := range slices.Sorted(maps.Keys(h.Templates)) {
		run = strings.ReplaceAll(run, "{"+name+"}", h.Templates[name])
	}
	run = strings.ReplaceAll(run, "{lefthook_job_name}", quote(j.Name))
	if piped := h.withAllFiles(run, j); piped != "" {
		run = piped
	}
	atCommit := slices.Contains([]git.Hook{git.PreCommit, "pre-merge-commit", git.PrepareCommitMsg, git.CommitMsg}, h.hook)
	for _, name := range []string{"{files}", "{staged_files}", "{push_files}", "{all_files}"} {
		same := name == "{staged_files}" && atCommit || name == "{push_files}" && h.hook == git.PrePush || name == "{files}" && h.listsChange(j.Files)
		if strings.Contains(run, name) && !same {
			return "", fmt.Errorf("jiro has nothing like this %s: its {files} are those that the commit or push changes", name)
		}
		if same {
			run = strings.NewReplacer(`"`+name+`"`, "\x00", "'"+name+"'", "\x00", name, "\x00").Replace(run)
		}
	}
	var (
		out  strings.Builder
		open byte
	)
	for i := 0; i < len(run); i++ {
		switch c := run[i]; {
		case c == 0:
			out.WriteString(config.FilesWord)
		case c == '{' && i+2 < len(run) && '0' <= run[i+1] && run[i+1] <= '9' && run[i+2] == '}' && !strings.HasSuffix(run[:i], "$"):
			out.WriteString(argument(run[i+1], open))
			i += 2
		case c == '\\' && open != '\'' && i+1 < len(run):
			out.WriteString(run[i : i+2])
			i++
		default:
			if c == open {
				open = 0
			} else if open == 0 && (c == '"' || c == '\'') {
				open = c
			}
			out.WriteByte(c)
		}
	}
	return strings.TrimSpace(out.String()), nil
}

// argument returns the shell's word for a hook's argument, or for all of them at 0, within the quote that is open.
func argument(digit, open byte) string {
	name := string(digit)
	if digit == '0' && open == 0 {
		name = "@"
	} else if digit == '0' {
		name = "*"
	}
	switch open {
	case '"':
		return "${" + name + "}"
	case '\'':
		return `'"$` + name + `"'`
	default:
		return `"$` + name + `"`
	}
}
