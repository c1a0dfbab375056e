//go:build unix

package guard

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"
)

const programSuffix = ""

func link(binary, shim string) error { return os.Symlink(binary, shim) }

// become replaces this process by the program, which thereby has its stdio, its signals and its exit status.
func become(path string, args, env []string) (int, error) {
	err := syscall.Exec(path, args, env)
	if errors.Is(err, syscall.ENOEXEC) { // a script with no #! line, which a shell would run
		err = syscall.Exec("/bin/sh", slices.Concat([]string{"sh", path}, args[1:]), env)
	}
	return 0, fmt.Errorf("cannot run %s: %w", path, err)
}

func isRunning(pid int) bool { return !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
