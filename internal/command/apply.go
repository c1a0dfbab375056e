package command

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"jiro/checks"
	"jiro/internal/git"
	"jiro/internal/report"
	"jiro/internal/safefile"
)

var errConflict = errors.New("the fix conflicts with its unstaged edits")

// apply makes the edits twice over: in the index, and apart from that in the working files,
// so that no unstaged hunk is committed and none is lost.
func (r *Runner) apply(edits []edit) error {
	if len(edits) == 0 || r.Edits == Report {
		return nil
	}
	if err := context.Cause(r.ctx); err != nil {
		return err
	}
	if r.Edits == Stage {
		if err := r.stage(edits); err != nil {
			return err
		}
	}
	kept := map[string][]string{}
	for _, e := range edits {
		if err := r.merge(e); err != nil && !errors.Is(err, fs.ErrNotExist) {
			kept[err.Error()] = append(kept[err.Error()], e.Path)
		}
		for _, editor := range e.editors {
			r.Applied = append(r.Applied, checks.Fix{Rule: editor.ID(), Path: e.Path, Message: editor.Name + " made edits"})
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(kept)) {
		note := fmt.Sprintf("left your working copy of %s as it is (%s)", report.List(kept[reason]), reason)
		if r.Edits == Stage {
			note += ", and staged the fixed content"
		}
		r.Notes = append(r.Notes, note)
	}
	return nil
}

// stage puts the edits into the index, unless it no longer has the versions that they were made to.
func (r *Runner) stage(edits []edit) error {
	paths, wanted := make([]string, len(edits)), map[string]bool{}
	for i, e := range edits {
		paths[i], wanted[e.Path] = e.Path, true
	}
	entries, err := r.Repo.Entries("", func(path string) bool { return wanted[path] }, paths...)
	if err != nil {
		return err
	}
	updated := make([]git.Entry, len(edits))
	for i, e := range edits {
		entry := entries[e.Path]
		if entry.ID != e.Old[0].ID {
			return fmt.Errorf("%s was staged again while it was being fixed\ntry again", e.Path)
		}
		entry.Path, entry.Version = e.Path, e.New
		updated[i] = entry
	}
	return r.Repo.SetEntries(updated)
}

// merge brings an edit into the user's file. On any error, that file is as the user left it.
func (r *Runner) merge(e edit) error {
	fixed, err := r.fixedText(e)
	if err != nil {
		return err
	}
	path := filepath.Join(r.Repo.Root, e.Path)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) && !e.Old[0].Exists() {
		return r.create(path, fixed, e.New.Mode)
	}
	err = safefile.Edit(path, r.Repo.Dir, func(ours []byte) ([]byte, error) {
		switch sum := sha256.Sum256(ours); {
		case bytes.Equal(ours, fixed):
			return ours, nil
		case e.working != digest{} && sum != e.working.sum:
			return nil, safefile.ErrChanged
		case sum == e.before.sum:
			return fixed, nil
		case !e.Old[0].Exists():
			return nil, errConflict
		default:
			return r.mergeTexts(e, ours, fixed)
		}
	})
	if err != nil || !e.Old[0].Exists() || e.New.Mode == e.Old[0].Mode {
		return err
	}
	return setExecutable(path, e.New.Mode == filemode.Executable)
}

// fixedText returns the new version as a working file would have it.
func (r *Runner) fixedText(e edit) ([]byte, error) {
	if text, err := os.ReadFile(filepath.Join(r.copy.Root, e.Path)); err == nil && e.latest != e.before && sha256.Sum256(text) == e.latest.sum {
		return text, nil
	}
	return r.copy.AsCheckedOut(e.Path, e.New.ID)
}

func (r *Runner) mergeTexts(e edit, ours, fixed []byte) ([]byte, error) {
	base, err := r.copy.AsCheckedOut(e.Path, e.Old[0].ID)
	if err != nil {
		return nil, err
	}
	// Where git converts line ends, the user's file need not have those that a checkout gives.
	crlf, lf := []byte("\r\n"), []byte("\n")
	if wanted := bytes.Contains(ours, crlf); wanted != bytes.Contains(base, crlf) {
		base, fixed = bytes.ReplaceAll(base, crlf, lf), bytes.ReplaceAll(fixed, crlf, lf)
		if wanted {
			base, fixed = bytes.ReplaceAll(base, lf, crlf), bytes.ReplaceAll(fixed, lf, crlf)
		}
	}
	if bytes.Equal(ours, base) {
		return fixed, nil
	}
	merged, clean, err := r.copy.Merge(base, ours, fixed)
	if err == nil && !clean {
		err = errConflict
	}
	return merged, err
}

// create puts a new file in the working tree, whole, and never over one that has appeared meanwhile.
func (r *Runner) create(path string, text []byte, mode filemode.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	var err error
	for _, scratch := range []string{r.Repo.Dir, filepath.Dir(path)} { // the git folder may be on another file system
		temp := filepath.Join(scratch, ".jiro-new.tmp")
		if err = safefile.Write(temp, text, fs.FileMode(mode).Perm()); err == nil {
			err = os.Link(temp, path)
			_ = os.Remove(temp)
		}
		if err == nil {
			break
		}
	}
	return err
}

func setExecutable(path string, executable bool) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if executable {
		return os.Chmod(path, info.Mode()|info.Mode()&0o444>>2)
	}
	return os.Chmod(path, info.Mode()&^0o111)
}
