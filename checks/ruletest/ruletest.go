// Package ruletest runs rules over annotated fixtures, which carry the findings expected of them.
//
// A fixture is a txtar archive in testdata/rules/GROUP. Each of its files is checked under the path that it has there.
// A line that starts with "@want" is an annotation, and is taken out before the check. It expects a finding that
// starts on the line above it; before a file's first line, it expects one about the whole file:
//
//	x = 1  # TODO: fix later
//	@want todo-later error "TODO: fix later"
//
// The quoted text, which is optional, is all that the finding spans. Any other finding of the group fails the test.
// A file named "PATH@before" is the earlier version of PATH, and one named jiro.toml is the config.
// "{{}}" is taken out too, so that a fixture can hold a token that no scanner sees in the repository.
package ruletest

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"jiro/checks"
	"jiro/internal/config"
)

// Run checks every fixture of a group with that group's rules.
func Run(t *testing.T, group checks.Group) {
	t.Helper()
	_, self, _, _ := runtime.Caller(1)
	root := strings.Repeat("../", strings.Count(self[strings.LastIndex(self, "/checks/"):], "/")-1)
	fixtures, err := filepath.Glob(filepath.Join(root, "testdata", "rules", string(group), "*.txtar"))
	if err != nil || len(fixtures) == 0 {
		t.Fatalf("no fixtures for %s: %v", group, err)
	}
	for _, fixture := range fixtures {
		t.Run(strings.TrimSuffix(filepath.Base(fixture), ".txtar"), func(t *testing.T) { runFixture(t, group, fixture) })
	}
}

type expectation struct {
	path     string
	line     int
	rule     checks.RuleID
	severity checks.Severity
	text     string
}

// tree is a fixture's files by path.
type tree map[string][]byte

func (t tree) Has(path string) (bool, error) { return t[path] != nil, nil }

func (t tree) Read(path string) ([]byte, error) {
	if t[path] == nil {
		return nil, fs.ErrNotExist
	}
	return t[path], nil
}

func runFixture(t *testing.T, group checks.Group, fixture string) {
	archive, err := txtar.ParseFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	files := tree{}
	var wanted []expectation
	for _, file := range archive.Files {
		text, expected, err := strip(file.Name, strings.ReplaceAll(string(file.Data), "{{}}", ""))
		if err != nil {
			t.Fatal(err)
		}
		files[file.Name], wanted = text, append(wanted, expected...)
	}
	cfg, err := config.Parse(files[config.Name])
	if err != nil {
		t.Fatal(err)
	}
	runner := cfg.Runner()
	runner.Policy.Only = []checks.RuleID{checks.RuleID(group)}
	result := runner.Run(checks.Only(files.changeset()))
	for _, failure := range result.Failures {
		t.Error(failure)
	}
	for _, f := range result.Findings {
		got := expectation{f.Path, f.Line, f.Rule, f.Severity, spanned(files[f.Path], f)}
		i := slices.IndexFunc(wanted, func(want expectation) bool {
			if want.text == "" {
				want.text = got.text
			}
			return want == got
		})
		if i < 0 {
			t.Errorf("unexpected: %+v: %s", got, f.Message)
			continue
		}
		wanted = slices.Delete(wanted, i, i+1)
	}
	for _, want := range wanted {
		t.Errorf("missing: %+v", want)
	}
}

func (t tree) changeset() checks.Changeset {
	set := checks.Changeset{Tree: t}
	for name, text := range t {
		path, isEarlier := strings.CutSuffix(name, "@before")
		change := checks.Change{Path: path, Status: checks.Added, Content: checks.Bytes(text)}
		switch before := t[path+"@before"]; {
		case name == config.Name, isEarlier && t[path] != nil:
			continue
		case strings.HasPrefix(name, checks.MessagePath):
			change.Kind = checks.KindMessage
		case isEarlier:
			change.Status, change.Content, change.Before = checks.Deleted, nil, []checks.Content{checks.Bytes(before)}
		case before != nil:
			change.Status, change.Before = checks.Modified, []checks.Content{checks.Bytes(before)}
		}
		set.Changes = append(set.Changes, change)
	}
	return set
}

// strip separates a file's text from its annotations.
func strip(path, annotated string) (text []byte, wanted []expectation, err error) {
	text = []byte{}
	number := 0
	for line := range strings.Lines(annotated) {
		annotation, is := strings.CutPrefix(line, "@want ")
		if !is {
			text = append(text, line...)
			number++
			continue
		}
		fields := strings.SplitN(strings.TrimSpace(annotation), " ", 3)
		if len(fields) < 2 {
			return nil, nil, fmt.Errorf("%s: %q needs a rule and a severity", path, line)
		}
		want := expectation{path: path, line: max(number, 1), rule: checks.RuleID(fields[0]), severity: checks.Severity(fields[1])}
		if len(fields) == 3 {
			if want.text, err = strconv.Unquote(fields[2]); err != nil {
				return nil, nil, fmt.Errorf("%s: %q: %w", path, line, err)
			}
		}
		wanted = append(wanted, want)
	}
	return text, wanted, nil
}

// spanned returns the text between a finding's lines and columns.
func spanned(text []byte, f checks.Finding) string {
	lines := strings.SplitAfter(string(text), "\n")[f.Line-1 : f.EndLine]
	last := len(lines) - 1
	lines[last] = string([]rune(lines[last])[:f.EndColumn-1])
	return string([]rune(strings.Join(lines, ""))[f.Column-1:])
}
