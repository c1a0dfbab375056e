package guard

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
)

const programSuffix = ".exe"

// link copies the binary where it can't be linked, as across drives.
func link(binary, shim string) error {
	if os.Link(binary, shim) == nil {
		return nil
	}
	data, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	return os.WriteFile(shim, data, 0o700)
}

// become runs the program and waits, since Windows can't replace a process. The console sends Ctrl-C to the program itself.
func become(path string, args, env []string) (int, error) {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	err := (&exec.Cmd{Path: path, Args: args, Env: env, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}).Run()
	if exit, is := errors.AsType[*exec.ExitError](err); is {
		return exit.ExitCode(), nil
	}
	return 0, err
}

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Release() == nil
}
