package shortcuts_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"jiro/checks"
	"jiro/checks/catalog"
	"jiro/checks/ruletest"
	"jiro/internal/lex"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, checks.GroupShortcuts) }

func check(path, text string) checks.Result {
	return run(checks.Change{Path: path, Status: checks.Added, Content: checks.Bytes(text)})
}

func run(change checks.Change) checks.Result {
	runner := checks.Runner{Policy: &checks.Policy{Rules: catalog.Rules(), Only: []checks.RuleID{checks.RuleID(checks.GroupShortcuts)}}}
	return runner.Run(checks.Only(checks.Changeset{Changes: []checks.Change{change}}))
}

// samples returns the files of the fixtures, without their annotations.
func samples(tb testing.TB) []txtar.File {
	fixtures, err := filepath.Glob("../../testdata/rules/shortcuts/*.txtar")
	if err != nil || len(fixtures) == 0 {
		tb.Fatalf("no fixtures: %v", err)
	}
	var files []txtar.File
	for _, fixture := range fixtures {
		archive, err := txtar.ParseFile(fixture)
		if err != nil {
			tb.Fatal(err)
		}
		for _, file := range archive.Files {
			var text []byte
			for line := range strings.Lines(string(file.Data)) {
				if !strings.HasPrefix(line, "@want ") {
					text = append(text, line...)
				}
			}
			files = append(files, txtar.File{Name: file.Name, Data: text})
		}
	}
	return files
}

func TestWindowsFilesGiveTheSameFindings(t *testing.T) {
	for _, file := range samples(t) {
		plain := check(file.Name, string(file.Data)).Findings
		saved := check(file.Name, "\ufeff"+strings.ReplaceAll(string(file.Data), "\n", "\r\n")).Findings
		if len(plain) != len(saved) {
			t.Errorf("%s: %d findings, but %d with a BOM and CRLF", file.Name, len(plain), len(saved))
			continue
		}
		for i, want := range plain {
			if got := saved[i]; got.Rule != want.Rule || got.Severity != want.Severity || got.Line != want.Line || got.Column != want.Column {
				t.Errorf("%s: got %+v, want %+v", file.Name, got, want)
			}
		}
	}
}

// A file may be committed half written, and must not crash a rule.
func TestFilesCutShort(t *testing.T) {
	for _, file := range samples(t) {
		for cut := 0; cut < len(file.Data); cut += 7 {
			for _, text := range []string{string(file.Data[:cut]), string(file.Data[cut:])} {
				if failures := check(file.Name, text).Failures; len(failures) > 0 {
					t.Fatalf("%v on:\n%s", failures, text)
				}
			}
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, file := range samples(f) {
		f.Add(file.Name, string(file.Data))
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		if failures := check(path, text).Failures; len(failures) > 0 && !strings.Contains(failures[0].Error(), "nest deeper") {
			t.Fatal(failures)
		}
	})
}

func BenchmarkRules(b *testing.B) {
	files := samples(b)
	b.ReportAllocs()
	for b.Loop() {
		for _, file := range files {
			check(file.Name, string(file.Data))
		}
	}
}

func TestNestingPastTheLimitBlocks(t *testing.T) {
	for _, form := range []struct{ path, open, close string }{
		{"a.js", "`${", "}`"}, {"a.tsx", "<a>", "</a>"}, {"a.sh", `"$(`, `)"`}, {"a.rb", `"#{`, `}"`}, {"a.swift", `"\(`, `)"`},
	} {
		nested := func(depth int) string {
			return "x = " + strings.Repeat(form.open, depth) + "y" + strings.Repeat(form.close, depth) + "\n"
		}
		if failures := check(form.path, nested(lex.MaxNesting)).Failures; len(failures) > 0 {
			t.Errorf("%s at the limit: %v", form.path, failures)
		}
		deep := nested(lex.MaxNesting + 1)
		if failures := check(form.path, deep).Failures; len(failures) != 1 || !strings.Contains(failures[0].Error(), "limit of 100") {
			t.Errorf("%s past the limit: got %v, want one failure that names it", form.path, failures)
		}
		mended := checks.Change{Path: form.path, Status: checks.Modified, Content: checks.Bytes("// HACK: a\n# HACK: b\n"), Before: []checks.Content{checks.Bytes(deep)}}
		if result := run(mended); len(result.Failures) > 0 || len(result.Findings) != 1 {
			t.Errorf("%s once flattened: got %v and %v, want its one finding", form.path, result.Failures, result.Findings)
		}
	}
}
