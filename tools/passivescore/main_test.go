package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestScore(t *testing.T) {
	folder := t.TempDir()
	data := "1\tIt was sold.\n1\t\"It was found.\"\n1\tWe left.\n0\tIt was taken.\n0\tIt is red.\n"
	if err := os.WriteFile(filepath.Join(folder, "en_sample.tsv"), []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	for s, want := range map[settings]string{
		{part: "all"}:                   "en: 5 sentences, 3 passive, 3 flagged: precision 0.667, recall 0.667, F1 0.667\n",
		{part: "all", keepQuotes: true}: "en: 5 sentences, 3 passive, 2 flagged: precision 0.500, recall 0.333, F1 0.400\n",
	} {
		var out strings.Builder
		if err := s.run(&out, folder); err != nil || out.String() != want {
			t.Errorf("%+v: got %q, %v", s, out.String(), err)
		}
	}
}
