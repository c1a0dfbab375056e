// Command passivescore measures the passive-voice rule on labelled sentences.
//
//	go run ./tools/passivescore [-part held|tuning|all] [-keep-quotes] [-errors] FOLDER
//
// FOLDER holds files named en*.tsv and fr*.tsv, with lines of "label<TAB>sentence", where 1 marks a passive.
// Each sentence goes through the rule as a post of its own.
package main

import (
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/checks/prose"
	"jiro/content"
)

type settings struct {
	part       string
	keepQuotes bool
	listErrors bool
}

func main() {
	var s settings
	flag.StringVar(&s.part, "part", "held", "the sentences to score: held (the third kept out of tuning), tuning or all")
	flag.BoolVar(&s.keepQuotes, "keep-quotes", false, "leave double quotation marks in, so that a quoted passive counts as missed")
	flag.BoolVar(&s.listErrors, "errors", false, "list the sentences on which the rule and the label differ")
	flag.Parse()
	if flag.NArg() != 1 || !slices.Contains([]string{"held", "tuning", "all"}, s.part) {
		fmt.Fprintln(os.Stderr, "usage: passivescore [-part held|tuning|all] [-keep-quotes] [-errors] FOLDER")
		os.Exit(2)
	}
	if err := s.run(os.Stdout, flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "passivescore:", err)
		os.Exit(1)
	}
}

func (s settings) run(out io.Writer, folder string) error {
	scored := false
	for _, lang := range []content.Lang{content.English, content.French} {
		files, err := filepath.Glob(filepath.Join(folder, string(lang)+"*.tsv"))
		if err != nil {
			return err
		}
		var total tally
		for _, file := range files {
			if err := s.score(out, file, lang, &total); err != nil {
				return err
			}
		}
		if len(files) > 0 {
			scored = true
			_, _ = fmt.Fprintf(out, "%s: %s\n", lang, total)
		}
	}
	if !scored {
		return fmt.Errorf("no en*.tsv or fr*.tsv in %s", folder)
	}
	return nil
}

func (s settings) score(out io.Writer, file string, lang content.Lang, total *tally) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	// The labels cover quoted speech, which the rule exempts on purpose.
	unquote := strings.NewReplacer(`"`, "", "“", "", "”", "", "«", "", "»", "")
	for line := range strings.Lines(string(data)) {
		label, sentence, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if label != "0" && label != "1" {
			return fmt.Errorf("%s: %q does not start with 0 or 1 and a tab", file, line)
		}
		if held := crc32.ChecksumIEEE([]byte(sentence))%3 == 0; s.part != "all" && held != (s.part == "held") {
			continue
		}
		if !s.keepQuotes {
			sentence = strings.TrimSpace(unquote.Replace(sentence))
		}
		flagged, err := isFlagged(sentence, lang)
		if err != nil {
			return fmt.Errorf("%s: %q: %w", file, sentence, err)
		}
		total.add(label == "1", flagged)
		if s.listErrors && flagged != (label == "1") {
			_, _ = fmt.Fprintf(out, "%s\t%s\n", label, sentence)
		}
	}
	return nil
}

func isFlagged(sentence string, lang content.Lang) (bool, error) {
	runner := checks.Runner{Policy: &checks.Policy{Rules: []*checks.Rule{&prose.PassiveVoice}}, Options: checks.Options{Lang: lang}}
	// The heading keeps a sentence such as "---" from being read as frontmatter.
	post := checks.Change{Path: "post.md", Kind: checks.KindPost, Content: checks.Bytes("# Post\n\n" + sentence + "\n")}
	result := runner.Run(checks.Only(checks.Changeset{Changes: []checks.Change{post}}))
	return len(result.Findings) > 0, errors.Join(result.Failures...)
}

type tally struct{ sentences, passive, flagged, right int }

func (t *tally) add(passive, flagged bool) {
	t.sentences++
	if passive {
		t.passive++
	}
	if flagged {
		t.flagged++
	}
	if passive && flagged {
		t.right++
	}
}

func (t tally) String() string {
	share := func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
	return fmt.Sprintf("%d sentences, %d passive, %d flagged: precision %.3f, recall %.3f, F1 %.3f", t.sentences, t.passive, t.flagged,
		share(t.right, t.flagged), share(t.right, t.passive), share(2*t.right, t.flagged+t.passive))
}
