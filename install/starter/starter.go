// Package starter writes a first jiro.toml for what a repository holds.
package starter

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/command"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/glob"
	"jiro/internal/safefile"
)

// Files returns the working tree's own files, tracked or not yet, as paths from its root.
func Files(repo *git.Repo) ([]string, error) {
	if repo.Root == "" {
		return nil, errors.New("this repository has no working tree here")
	}
	out, err := repo.Output("ls-files", "-z", "--cached", "--others", "--exclude-standard")
	files := slices.DeleteFunc(strings.Split(string(out), "\x00"), func(file string) bool {
		return file == "" || glob.Set{"node_modules", ".venv", "vendor"}.MatchPath(file)
	})
	slices.Sort(files)
	return slices.Compact(files), err
}

// Init writes jiro.toml. It returns what it found, and the commands that it commented out because their tools are not installed.
// It leaves an existing file alone.
func Init(repo *git.Repo) (found, absent []string, err error) {
	files, err := Files(repo)
	if err != nil {
		return nil, nil, err
	}
	file := filepath.Join(repo.Root, config.Name)
	if _, err := os.Lstat(file); err == nil {
		return nil, nil, fmt.Errorf("%s is already there\nedit it, or remove it to start again", config.Name)
	}
	p := project{repo.Root, files}
	sections := []string{preface}
	if section, posts := p.posts(); section != "" {
		sections, found = append(sections, section), append(found, posts)
	}
	for _, entry := range p.commands() {
		tool, _, _ := strings.Cut(entry.Run, " ")
		if p.canRun(tool) {
			sections, found = append(sections, entry.Table()), append(found, entry.Name)
			continue
		}
		// A command whose tool is missing would block every commit.
		entry.Comment = "Uncomment this once " + tool + " is installed. " + entry.Comment
		sections, absent = append(sections, strings.ReplaceAll(strings.TrimSpace(entry.Table()), "\n", "\n# ")+"\n"), append(absent, entry.Name)
	}
	return found, absent, safefile.Write(file, []byte(strings.Join(sections, "\n")), 0o644)
}

const preface = `# The built-in rules run with no config. To see them: jiro rules

[rules] # a rule or a group: "error", "warning" or "off"
# conventional-commit = "error"

# [[ignore]]
# paths = ["testdata/**"]
# rules = ["secrets"]
# reason = "made-up keys"
`

type project struct {
	root  string
	files []string
}

// has reports whether any file matches any of the globs.
func (p project) has(globs ...glob.Pattern) bool {
	return slices.ContainsFunc(p.files, glob.Set(globs).MatchPath)
}

// says reports whether a file at the root holds the text.
func (p project) says(file, text string) bool {
	data, _ := os.ReadFile(filepath.Join(p.root, file)) // a file that is not there says nothing
	return strings.Contains(string(data), text)
}

// canRun reports whether a command would find the tool.
func (p project) canRun(tool string) bool {
	places := []string{tool}
	for _, folder := range command.ToolFolders(p.root, "") {
		places = append(places, filepath.Join(folder, tool))
	}
	return slices.ContainsFunc(places, func(place string) bool {
		_, err := exec.LookPath(place)
		return err == nil
	})
}

// posts returns the [content] table, and a word on what it is for.
func (p project) posts() (section, found string) {
	var (
		defaults checks.ContentOptions
		others   glob.Set
	)
	if slices.ContainsFunc(p.files, defaults.IsPost) {
		return "[content] # posts are in the folders named content, posts, _posts or blog\n" +
			"# modified_key = \"lastmod\" # add this key to an edited post that has no modified date\n", "posts"
	}
	for _, file := range p.files {
		folders := strings.Split(path.Dir(file), "/")
		at := slices.IndexFunc(folders, func(name string) bool {
			return slices.Contains([]string{"articles", "_articles", "billets", "essays"}, name)
		})
		if pattern := glob.Pattern(path.Join(folders[:at+1]...) + "/**"); at >= 0 && checks.IsMarkdown(file) && pattern.Validate() == nil && !slices.Contains(others, pattern) {
			others = append(others, pattern)
		}
	}
	if len(others) == 0 {
		return "", ""
	}
	return "[content]\npaths = " + globList(others) + " # where the posts are\n", "posts"
}

// commands returns an entry for each tool that the repository is set up for.
func (p project) commands() []Entry {
	var entries []Entry
	add := func(used bool, comment string, command config.Command) {
		if used {
			entries = append(entries, Entry{command, comment})
		}
	}
	const formats, lints = "Formats what is staged. Its edits join the commit.", "Blocks the commit if it fails."
	isGo, isRust := p.has("/go.mod"), p.has("/Cargo.toml")
	add(isGo, formats, config.Command{Name: "gofmt", Run: "gofmt -w {files}", Files: glob.Set{"*.go"}, Exclude: glob.Set{"testdata", "vendor"}, Fix: true})
	add(isGo, lints, config.Command{Name: "go-vet", Run: "go vet ./...", Files: glob.Set{"*.go"}})
	add(isRust, lints, config.Command{Name: "rustfmt", Run: "cargo fmt --check", Files: glob.Set{"*.rs"}})

	scripts, node := glob.Pattern("*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"), func(name string) bool { return p.says("package.json", `"`+name+`"`) }
	add(node("prettier"), formats, config.Command{
		Name: "prettier", Run: "prettier --write --ignore-unknown {files}", Files: glob.Set{scripts, "*.{css,scss,html,vue,json,md,mdx,yaml,yml}"}, Fix: true,
	})
	add(node("@biomejs/biome"), formats, config.Command{
		Name: "biome", Run: "biome check --write --no-errors-on-unmatched {files}", Files: glob.Set{scripts, "*.{css,json}"}, Fix: true,
	})
	add(node("eslint") && p.has("/eslint.config.*", "/.eslintrc*"), lints, config.Command{Name: "eslint", Run: "eslint {files}", Files: glob.Set{scripts}})
	add(node("typescript") && p.has("/tsconfig.json"), "Too slow for every commit, so it runs before a push.", config.Command{
		Name: "tsc", Hook: git.PrePush, Run: "tsc --noEmit", Files: glob.Set{"*.{ts,tsx,mts,cts}"},
	})

	python, usesRuff := glob.Set{"*.py", "*.pyi"}, p.has("/ruff.toml", "/.ruff.toml") || p.says("pyproject.toml", "[tool.ruff")
	usesBlack := p.says("pyproject.toml", "[tool.black")
	add(usesBlack, formats, config.Command{Name: "black", Run: "black --quiet {files}", Files: python, Fix: true})
	add(usesRuff && !usesBlack, formats, config.Command{Name: "ruff-format", Run: "ruff format --force-exclude {files}", Files: python, Fix: true})
	add(usesRuff, lints, config.Command{Name: "ruff", Run: "ruff check --force-exclude {files}", Files: python})
	return entries
}
