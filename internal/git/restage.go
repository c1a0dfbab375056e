package git

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jiro/internal/background"
)

// Rewrite is a change to a staged file's text.
type Rewrite struct {
	path  string
	patch []byte
}

// Restage replaces the text of staged files. Its git processes start at once, before the texts are known,
// so that their start overlaps other work.
//
// It goes through `git apply --cached`, where one process stores the blobs and updates the index, with no filter,
// and refuses if the lines to replace are no longer staged as they were read.
type Restage struct {
	repo       *Repo
	unfiltered func() (map[string]Entry, error)
	apply      func() (*process, error)
}

// StartRestage prepares to replace some of the paths. It must be finished or abandoned.
func (r *Repo) StartRestage(paths []string) *Restage {
	return &Restage{
		repo:       r,
		unfiltered: background.Start(func() (map[string]Entry, error) { return r.unfiltered(paths) }),
		apply:      background.Start(func() (*process, error) { return r.startApply(nil) }),
	}
}

func (r *Repo) startApply(env []string) (*process, error) {
	return r.startIndexWriter(env, "apply", "--cached", "--whitespace=nowarn", "--no-ignore-whitespace")
}

// Abandon changes nothing.
func (s *Restage) Abandon() {
	if p, err := s.apply(); err == nil {
		p.abandon() // it takes the index's lock only once it has its patch
	}
}

// Finish stages the new texts, and returns their paths, less those that have a filter.
func (s *Restage) Finish(rewrites []Rewrite) ([]string, error) {
	editable, listErr := s.unfiltered()
	apply, applyErr := s.apply()
	var (
		patch   bytes.Buffer
		paths   []string
		entries []Entry
	)
	for _, rewrite := range rewrites {
		if entry, is := editable[rewrite.path]; is {
			patch.Write(rewrite.patch)
			paths, entries = append(paths, entry.Path), append(entries, entry)
		}
	}
	if err := errors.Join(listErr, applyErr); err != nil || len(paths) == 0 {
		s.Abandon()
		return nil, err
	}
	return paths, s.repo.inEachIndex(entries, func(env []string) (err error) {
		if env != nil {
			if apply, err = s.repo.startApply(env); err != nil {
				return err
			}
		}
		return apply.feed(patch.String())
	})
}

// NewRewrite returns the change from one text to another. It is one hunk, from the first line to the last that differs:
// tied to the start, it leaves git no place to choose.
func NewRewrite(path string, old, text []byte) Rewrite {
	patch := new(bytes.Buffer)
	var quoted strings.Builder
	for _, b := range []byte(path) {
		fmt.Fprintf(&quoted, `\%03o`, b)
	}
	before, after := slices.Collect(bytes.Lines(old)), slices.Collect(bytes.Lines(text))
	var context [][]byte // without which git would tie the hunk to the end too
	for len(before) > 0 && len(after) > 0 && bytes.Equal(before[len(before)-1], after[len(after)-1]) {
		context, before, after = before[len(before)-1:], before[:len(before)-1], after[:len(after)-1]
	}
	fmt.Fprintf(patch, "diff --git \"a/%[1]s\" \"b/%[1]s\"\n--- \"a/%[1]s\"\n+++ \"b/%[1]s\"\n@@ -1,%d +1,%d @@\n",
		&quoted, len(before)+len(context), len(after)+len(context))
	for side, lines := range [][][]byte{before, after, context} {
		for _, line := range lines {
			patch.WriteByte("-+ "[side])
			patch.Write(line)
			if !bytes.HasSuffix(line, []byte("\n")) {
				patch.WriteString("\n\\ No newline at end of file\n")
			}
		}
	}
	return Rewrite{path, patch.Bytes()}
}
