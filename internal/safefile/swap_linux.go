package safefile

import (
	"os"

	"golang.org/x/sys/unix"
)

// swap puts temp at path. Exchanging the two keeps what was displaced, so a save that landed
// after the last look at the file is noticed, and put back.
func swap(temp, path string, old []byte) error {
	exchange := func() error { return unix.Renameat2(unix.AT_FDCWD, temp, unix.AT_FDCWD, path, unix.RENAME_EXCHANGE) }
	if exchange() != nil { // not every file system can
		return os.Rename(temp, path)
	}
	err := unchanged(temp, old)
	if err != nil && exchange() != nil {
		return os.Rename(temp, path)
	}
	return err
}
