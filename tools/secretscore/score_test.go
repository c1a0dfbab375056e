package main

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
)

// tuned lists the batches that the scanner was tuned on.
func tuned(t *testing.T) []string {
	t.Helper()
	names, err := fs.Glob(batches, "testdata/tuned-*.txt")
	if err != nil || len(names) == 0 {
		t.Fatal("no batches:", err)
	}
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".txt")
	}
	return names
}

// TestTargets holds the scanner to its targets on each batch that it was tuned on.
func TestTargets(t *testing.T) {
	for _, batch := range tuned(t) {
		cases, err := generate(batch, 7, 600)
		if err != nil {
			t.Fatal(err)
		}
		verdicts, err := runJiro(cases)
		if err != nil {
			t.Fatal(err)
		}
		if got := score(cases, verdicts); got.found < 95 || got.blocked < 90 || got.falselyBlocked > 2 {
			t.Errorf("%s: %v", batch, got)
		}
	}
}

func TestSeedDecidesTheCases(t *testing.T) {
	var runs [3][]testCase
	for i, seed := range []uint64{1, 1, 2} {
		var err error
		if runs[i], err = generate("unseen", seed, 200); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(runs[0], runs[1]) || slices.Equal(runs[0], runs[2]) {
		t.Error("one seed must give one set of cases, and another seed another")
	}
}

func TestLineEndsChangeNothing(t *testing.T) {
	for _, batch := range tuned(t) {
		cases, err := generate(batch, 3, 200)
		if err != nil {
			t.Fatal(err)
		}
		windows := slices.Clone(cases)
		for i := range windows {
			windows[i].text = "\uFEFF" + strings.ReplaceAll(windows[i].text, "\n", "\r\n")
		}
		want, err := runJiro(cases)
		got, errWindows := runJiro(windows)
		if err != nil || errWindows != nil {
			t.Fatal(err, errWindows)
		}
		for i, c := range cases {
			if got[i] != want[i] {
				t.Errorf("%q: %s, but %s with a byte-order mark and CRLF", c.text, want[i], got[i])
			}
		}
	}
}
