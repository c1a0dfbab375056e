package checks_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jiro/checks"
	"jiro/internal/scripttest"
)

// finder returns a rule that reports each occurrence of a word.
func finder(word string) *checks.Rule {
	return &checks.Rule{ID: "finder", Group: checks.GroupRepo, Severity: checks.Error, Scope: checks.Texts, Check: func(p *checks.Pass) {
		for at := 0; bytes.Contains(p.Text[at:], []byte(word)); at += len(word) {
			at += bytes.Index(p.Text[at:], []byte(word))
			line := checks.Span{Start: at, End: at}.Lines(p.Text, 200).Of(p.Text)
			p.Report(checks.Diagnostic{Span: checks.Span{Start: at, End: at + len(word)}, Message: "found in " + string(line)})
		}
	}}
}

func run(rules []*checks.Rule, changes ...checks.Change) checks.Result {
	return (&checks.Runner{Policy: &checks.Policy{Rules: rules}}).Run(checks.Only(checks.Changeset{Changes: changes}))
}

func file(path, text string) checks.Change {
	return checks.Change{Path: path, Content: checks.Bytes(text)}
}

func TestCrashBlocksAndSparesTheRest(t *testing.T) {
	crashing := &checks.Rule{ID: "crashing", Severity: checks.Warning, Scope: checks.Texts, Check: func(*checks.Pass) { panic("boom") }}
	result := run([]*checks.Rule{crashing, finder("bad")}, file("a.txt", "bad"))
	if result.Verdict(false) != checks.Failed || len(result.Findings) != 1 {
		t.Fatalf("got %+v", result)
	}
	if got := result.Failures[0].Error(); got != "a.txt: crashing: the check crashed: boom" {
		t.Errorf("failure: %s", got)
	}
}

type unreadable struct{}

func (unreadable) Open() (io.ReadCloser, int64, error) { return nil, 0, errors.New("unreadable") }

func TestEarlierVersionIsReadOnlyWhenSomethingIsFound(t *testing.T) {
	for text, want := range map[string]checks.Verdict{"fine": checks.Passed, "bad": checks.Failed} {
		change := file("a.txt", text)
		change.Before = []checks.Content{unreadable{}}
		if result := run([]*checks.Rule{finder("bad")}, change); result.Verdict(false) != want {
			t.Errorf("%q: got %+v", text, result)
		}
	}
}

func TestSecretsAreMaskedInOtherRules(t *testing.T) {
	token := scripttest.Token("k3Jx9QmT2vLp8RwZ5nYc7HdB4fGs6A")
	for _, word := range []string{"bad", token[10:20], token[30:] + " bad"} {
		result := run([]*checks.Rule{finder(word)}, file(token+".txt", "key "+token+" bad "+token))
		shown := fmt.Sprint(result.Findings)
		if len(result.Findings) == 0 || strings.Contains(shown, token[12:24]) || strings.Contains(shown, token[28:]) {
			t.Errorf("%q: %s", word, shown)
		}
	}
}

// A file too large to be read whole gives each finding once and in its place, also across the edges of its windows.
func TestWindows(t *testing.T) {
	const word = "needle-in-a-haystack"
	line := strings.Repeat("é", 30_001) + word
	const lines, perLine = 100, 3
	text := strings.Repeat(strings.Repeat(line, perLine)+"\n", lines)
	if len(text) <= checks.MaxWhole {
		t.Fatal("the text is too short to be read in windows")
	}
	result := run([]*checks.Rule{finder(word)}, file("big.txt", text))
	if len(result.Findings) != lines*perLine {
		t.Fatalf("got %d findings, failures %v", len(result.Findings), result.Failures)
	}
	for i, f := range result.Findings {
		if column := 30_002 + i%perLine*(30_001+len(word)); f.Line != i/perLine+1 || f.Column != column || f.Excerpt.Marked != word {
			t.Fatalf("finding %d is at %d:%d, on %q", i, f.Line, f.Column, f.Excerpt.Marked)
		}
	}
}

func TestCarriageReturnsEndLines(t *testing.T) {
	for _, lines := range []int{3, checks.MaxWhole / 1000} { // read whole, and in windows
		text := strings.Repeat(strings.Repeat("a", 1000)+"\r", lines) + "a needle\rb\r"
		found := run([]*checks.Rule{finder("needle")}, file("a.txt", text)).Findings
		if len(found) != 1 || found[0].Line != lines+1 || found[0].Column != 3 || found[0].Message != "found in a needle" {
			t.Errorf("after %d lines: got %+v", lines, found)
		}
	}
}

// However a change shuffles lines within and between files, it is blamed for exactly the lines that it adds.
func TestOnlyAdditionsAreBlamed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.SampledFrom([]string{"bad one", "bad two", "bad three", "fine", ""})
		old, added := rapid.SliceOf(line).Draw(t, "old"), rapid.SliceOfN(line, 0, 3).Draw(t, "added")
		all := rapid.Permutation(slices.Concat(old, added)).Draw(t, "order")
		cutOld, cutNew := rapid.IntRange(0, len(old)).Draw(t, "cutOld"), rapid.IntRange(0, len(all)).Draw(t, "cutNew")
		eol := rapid.SampledFrom([]string{"\n", "\r\n", "\n\t"}).Draw(t, "eol")
		a, b := file("a", strings.Join(all[:cutNew], eol)), file("b", strings.Join(all[cutNew:], eol))
		a.Before = []checks.Content{checks.Bytes(strings.Join(old[:cutOld], "\n"))}
		b.Before = []checks.Content{checks.Bytes(strings.Join(old[cutOld:], "\n"))}
		if got, want := len(run([]*checks.Rule{finder("bad")}, a, b).Findings), strings.Count(strings.Join(added, " "), "bad"); got != want {
			t.Fatalf("got %d findings, want %d", got, want)
		}
	})
}

func FuzzAllow(f *testing.F) {
	f.Add("bad # jiro:allow finder -- why\n# jiro:allow\r\nbad")
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"a.py", "a.md", "a"} {
			if result := run([]*checks.Rule{finder("bad")}, file(path, text)); len(result.Failures) > 0 {
				t.Fatal(result.Failures)
			}
		}
	})
}
