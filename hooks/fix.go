package hooks

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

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
	paths := slices.Sorted(maps.Keys(byPath))
	unfiltered, err := g.Repo.Unfiltered(paths)
	if err != nil {
		return err
	}
	var (
		entries []git.Entry
		texts   [][]byte
	)
	for _, path := range paths {
		entry, editable := unfiltered[path]
		if !editable {
			continue
		}
		staged, err := g.Repo.Objects().Read(string(entry.ID))
		if err != nil {
			return err
		}
		if text := edit(staged, byPath[path]); !bytes.Equal(text, staged) {
			entries, texts = append(entries, entry), append(texts, text)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	ids, err := g.Repo.WriteBlobs(texts)
	if err != nil {
		return err
	}
	for i, id := range ids {
		entries[i].ID = id
	}
	if err := g.Repo.SetEntries(entries); err != nil {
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
