package guard

import (
	"fmt"
	"hash/crc32"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Real returns the program that PATH leads to, past every guard's shims.
func Real(name string) (string, error) {
	if filepath.Base(filepath.Dir(name)) == shimFolder {
		name = programName(name)
	}
	if filepath.Base(name) != name {
		return exec.LookPath(name)
	}
	for path := range programsNamed(name) {
		return path, nil
	}
	return "", fmt.Errorf("%s: command not found", name)
}

// programsNamed yields each program of this name on PATH, once and in order, but for shims.
func programsNamed(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			dir, err := filepath.Abs(dir)
			if err != nil || seen[dir] || filepath.Base(dir) == shimFolder {
				continue
			}
			seen[dir] = true
			if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && !yield(path) {
				return
			}
		}
	}
}

// A version manager's wrapper, such as pyenv's, may look for "the other program of my name" and find the shim, which
// would find the wrapper again without end. So a shim notes to whom it hands a call, and knows the call if it comes back.
const handoverVariable = "JIRO_GUARD_HANDOVER"

// mark names this process with these arguments.
func mark(args []string) string {
	return fmt.Sprintf("%d %x ", os.Getpid(), crc32.ChecksumIEEE([]byte(strings.Join(args, "\x00"))))
}

// hand runs the call with the program at path, and returns its exit code.
func hand(call Call, path string) (int, error) {
	// Some programs find their own files from the name that they were started by, which PATH now leads to the shim.
	return become(path, append([]string{path}, call.Args[1:]...), call.Env.With(handoverVariable, mark(call.Args[1:])+path))
}

// handedBack reports whether a call has come back from a wrapper, and returns the next program to try, if there is one.
func handedBack(call Call) (next string, returned bool) {
	wrapper, same := strings.CutPrefix(call.Env.Get(handoverVariable), mark(call.Args[1:]))
	if !same {
		return "", false
	}
	for path := range programsNamed(call.program()) {
		if returned {
			return path, true
		}
		returned = path == wrapper
	}
	return "", returned
}
