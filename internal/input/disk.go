package input

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// DiskFile is content in a file on disk.
type DiskFile string

// Open implements checks.Content.
func (f DiskFile) Open() (io.ReadCloser, int64, error) {
	file, err := os.Open(string(f))
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

// DiskTree is the files below a folder.
type DiskTree string

func (t DiskTree) locate(path string) string {
	if path = filepath.FromSlash(path); filepath.IsLocal(path) {
		return filepath.Join(string(t), path)
	}
	return path // a file outside the root keeps the path that the user gave
}

// Has implements checks.Tree.
func (t DiskTree) Has(path string) (bool, error) {
	info, err := os.Stat(t.locate(path))
	return err == nil && !info.IsDir(), nil
}

// Read implements checks.Tree.
func (t DiskTree) Read(path string) ([]byte, error) { return os.ReadFile(t.locate(path)) }
