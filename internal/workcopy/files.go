package workcopy

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// listEntries returns up to limit entries of a folder, or all if limit is negative. What can't be read has none.
func listEntries(dir string, limit int) []fs.DirEntry {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer func() { _ = folder.Close() }()
	entries, _ := folder.ReadDir(limit)
	return entries
}

func listNames(dir string, limit int) []string {
	var names []string
	for _, entry := range listEntries(dir, limit) {
		names = append(names, entry.Name())
	}
	return names
}

// countEntries counts what is below a folder, and stops once it is past limit.
func countEntries(dir string, limit int) int {
	entries := listEntries(dir, limit+1)
	count := len(entries)
	for _, entry := range entries {
		if count <= limit && entry.IsDir() {
			count += countEntries(filepath.Join(dir, entry.Name()), limit-count)
		}
	}
	return count
}

// makeFolder makes a real folder at path, in the place of anything else.
func makeFolder(path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return nil
	}
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	return os.MkdirAll(path, 0o777)
}

// discard removes a folder, even if a command has left read-only folders in it. It follows no link.
func discard(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // what still can't be removed is reported below
		}
		return nil
	})
	return os.RemoveAll(dir)
}

// link makes path a link to destination, in the place of anything else.
func link(destination, path string) error {
	if have, _ := os.Readlink(path); have == destination {
		return nil
	}
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	err := os.Symlink(destination, path)
	if err == nil || runtime.GOOS != "windows" {
		return err
	}
	// Windows lets few users make symbolic links, but anyone hard links and junctions.
	if os.Link(destination, path) == nil {
		return nil
	}
	junction := exec.Command("cmd", "/v:on", "/c", "mklink", "/j", "!JIRO_LINK!", "!JIRO_TO!") // names stay text in variables
	junction.Env = append(os.Environ(), `JIRO_LINK="`+path+`"`, `JIRO_TO="`+destination+`"`)
	if junction.Run() == nil {
		return nil
	}
	return err
}

func isCopyOf(path string, info fs.FileInfo) bool {
	have, err := os.Lstat(path)
	return err == nil && have.Mode() == info.Mode() && have.Size() == info.Size() && have.ModTime().Equal(info.ModTime())
}

// copyFile copies a regular file. The time is set last, so that half a copy never passes for a whole one.
func copyFile(from, to string, info fs.FileInfo) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return link(from, to) // a command that wants it meets the same refusal
	}
	if err := os.RemoveAll(to); err != nil {
		return err
	}
	if err := os.WriteFile(to, data, 0o600); err != nil {
		return err
	}
	if err := os.Chmod(to, info.Mode()); err != nil {
		return err
	}
	return os.Chtimes(to, time.Time{}, info.ModTime())
}
