// Package safefile replaces files so that, killed at any moment, it leaves the old bytes or the new and never a mix.
package safefile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrChanged is returned when a file was saved by someone else while it was being edited. Their text is in place.
var ErrChanged = errors.New("the file was saved meanwhile")

// Write puts data at path in one step.
func Write(path string, data []byte, mode fs.FileMode) error {
	temp, err := writeTemp(filepath.Dir(path), data, mode)
	if err != nil {
		return err
	}
	if err := os.Rename(temp, path); err != nil {
		return errors.Join(err, os.Remove(temp))
	}
	return nil
}

// Edit replaces a regular file's bytes with what edit makes of them, and keeps its mode and owner.
// The new bytes are first written in scratch, a folder where a leftover would bother nobody.
func Edit(path, scratch string, edit func(old []byte) ([]byte, error)) error {
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return ErrChanged
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	edited, err := edit(old)
	if err != nil || bytes.Equal(edited, old) {
		return err
	}
	err = replace(path, scratch, info, old, edited)
	if linkErr := new(os.LinkError); errors.As(err, &linkErr) { // scratch is on another file system
		err = replace(path, filepath.Dir(path), info, old, edited)
	}
	return err
}

func replace(path, scratch string, info fs.FileInfo, old, edited []byte) error {
	temp, err := writeTemp(scratch, edited, info.Mode())
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp) }() // gone already if it was renamed
	keepOwner(temp, info)
	if err := unchanged(path, old); err != nil {
		return err
	}
	return swap(temp, path, old)
}

func unchanged(path string, old []byte) error {
	now, err := os.ReadFile(path)
	if err == nil && !bytes.Equal(now, old) {
		return ErrChanged
	}
	return err
}

func writeTemp(dir string, data []byte, mode fs.FileMode) (string, error) {
	file, err := os.CreateTemp(dir, ".jiro-*.tmp")
	if err != nil {
		return "", err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Chmod(mode), file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}
