package command

import (
	"strings"
	"testing"
)

func FuzzExcerptIsSmall(f *testing.F) {
	f.Add("short\n", 10000)
	f.Add("\x01\t\xff", 10000)
	f.Add(strings.Repeat("é", 500)+"\r\n", 100)
	f.Fuzz(func(t *testing.T, text string, times int) {
		size := 0
		for _, line := range excerpt(strings.Repeat(text[:min(len(text), 2000)], max(0, times%20000))) {
			size += len(line) + lineOverhead
		}
		if size > 7<<10 {
			t.Errorf("the excerpt has %d bytes", size)
		}
	})
}

func TestEndlessOutputKeepsItsEnds(t *testing.T) {
	var output capture
	chunk := []byte(strings.Repeat("a whole line\n", 5000))
	_, _ = output.Write([]byte("first\n"))
	for range 2 * maxKept / len(chunk) {
		_, _ = output.Write(chunk)
	}
	_, _ = output.Write([]byte("last\n"))
	if got, want := strings.ReplaceAll(output.String(), "a whole line\n", ""), "first\n[output past 16 MB is left out]\nlast\n"; got != want {
		t.Errorf("got %.200q, want %q", got, want)
	}
}

func TestMissingTool(t *testing.T) {
	for _, test := range []struct {
		output string
		status int
		want   string
	}{
		{"jiro-sh: 1: gofmt: not found", 0, "gofmt"},
		{"jiro-sh: line 2: ruff: command not found", 1, "ruff"},
		{"jiro-sh: ligne 1: ruff: commande introuvable", 127, "ruff"},
		{"jiro-sh: ligne 1: gofmt\u00a0: commande introuvable", 0, "gofmt"},
		{"> lint\n\nsh: 1: eslint: not found", 127, "eslint"},
		{"/usr/bin/env: ‘node’: No such file or directory", 127, "node"},
		{"test: fixture: not found", 1, ""},
		{"jiro-sh: 1: Syntax error: \"(\" unexpected", 2, ""},
	} {
		if got := missingTool(test.output+"\n", test.status); got != test.want {
			t.Errorf("%q with status %d: got %q, want %q", test.output, test.status, got, test.want)
		}
	}
}
