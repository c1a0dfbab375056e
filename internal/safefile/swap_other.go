//go:build !linux

package safefile

import "os"

func swap(temp, path string, _ []byte) error { return os.Rename(temp, path) }
