package hooks

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"jiro/checks"
	"jiro/internal/git"
	"jiro/internal/report"
	"jiro/internal/safefile"
)

// applyFixes makes the built-in fixers' edits twice over: in the staged blob, and apart from that in the working file,
// so that no unstaged hunk is committed and none is lost.
func (g *Gate) applyFixes(fixes []checks.Fix) error {
	if len(fixes) == 0 {
		return nil
	}
	byPath := map[string][]checks.Fix{}
	for _, fix := range fixes {
		byPath[fix.Path] = append(byPath[fix.Path], fix)
	}
	var entries []git.Entry
	err := g.Repo.SetEntriesFrom(func() (_ []git.Entry, err error) {
		entries, err = g.fixedEntries(byPath)
		return entries, err
	})
	if err != nil {
		return err
	}
	var made []checks.Fix
	for _, entry := range entries {
		made = append(made, byPath[entry.Path]...)
		g.editWorkingFile(entry.Path, byPath[entry.Path])
	}
	g.recordFixes(made)
	return nil
}

// fixedEntries stores the fixed blobs, and returns the index entries for those that may be used.
func (g *Gate) fixedEntries(byPath map[string][]checks.Fix) ([]git.Entry, error) {
	all := slices.Sorted(maps.Keys(byPath))
	unfiltered := inBackground(func() (map[string]git.Entry, error) { return g.Repo.Unfiltered(all) })
	var (
		paths []string
		texts [][]byte
	)
	for _, path := range all {
		staged, err := checks.ReadRaw(byPath[path][0].Content)
		if err != nil {
			return nil, err
		}
		if text := edit(staged, byPath[path]); !bytes.Equal(text, staged) {
			paths, texts = append(paths, path), append(texts, text)
		}
	}
	ids, writeErr := g.Repo.WriteBlobs(texts)
	editable, err := unfiltered()
	var entries []git.Entry
	for i, id := range ids {
		if entry, is := editable[paths[i]]; is {
			entry.ID = id
			entries = append(entries, entry)
		}
	}
	return entries, errors.Join(writeErr, err)
}

// inBackground starts work now, and returns the function that waits for its result.
func inBackground[T any](work func() (T, error)) func() (T, error) {
	result := sync.OnceValues(work)
	go func() { _, _ = result() }()
	return result
}

func edit(text []byte, fixes []checks.Fix) []byte {
	for _, fix := range fixes {
		text = fix.Edit(text)
	}
	return text
}

func (g *Gate) editWorkingFile(path string, fixes []checks.Fix) {
	err := safefile.Edit(filepath.Join(g.Repo.Root, path), g.Repo.Dir, func(old []byte) ([]byte, error) { return edit(old, fixes), nil })
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		g.note("left the working copy of", path, "as it is:", err.Error())
	}
}

// recordFixes has the fixes logged, and said in a few words for each kind.
func (g *Gate) recordFixes(fixes []checks.Fix) {
	g.applied = append(g.applied, fixes...)
	paths := map[string][]string{}
	for _, fix := range fixes {
		paths[fix.Message] = append(paths[fix.Message], fix.Path)
	}
	for _, message := range slices.Sorted(maps.Keys(paths)) {
		g.note(message, "in", report.List(slices.Compact(paths[message])))
	}
}
