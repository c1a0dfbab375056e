//go:build unix

package proc

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// Detach has the command start a process group of its own, out of reach of signals sent to ours.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// Inherit passes an open file to the command, and with it any lock on the file.
func Inherit(cmd *exec.Cmd, file *os.File) { cmd.ExtraFiles = append(cmd.ExtraFiles, file) }

// MaxScript is the most bytes that Script takes. Linux allows 128 KB for one argument.
const MaxScript = 96 << 10

// watchdog leaves a process in the group that waits on a pipe from jiro. If the pipe closes with no word, jiro has died,
// by whatever signal, and the group follows. Only the watchdog keeps the lock, on descriptor 4, so that a daemon
// that the script starts does not. It shares the script's first line, to keep sh's line numbers true.
const watchdog = `( (trap '' TERM HUP; read -r _ <&3 || { kill -TERM 0; sleep 1 || :; kill -KILL 0; }) >/dev/null 2>&1 & ); exec 3<&- 4<&-; `

// grace is how long a group has, once asked to end, to remove its lock files.
const grace = 500 * time.Millisecond

// Script returns the command that runs a script in sh, with name as $0. It is for RunGroup.
func Script(script, name string, args ...string) *exec.Cmd {
	return exec.Command("/bin/sh", append([]string{"-c", watchdog + script, name}, args...)...)
}

// RunGroup runs a Script, and ends it with all that it has started when ctx is done or jiro dies.
// Until then, held stays open, if it is not nil.
func RunGroup(ctx context.Context, cmd *exec.Cmd, held *os.File) error {
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = lifeline.Close() }()
	// In a session of its own, a program that wants the terminal is told that there is none. In a mere group, it would stop for ever.
	cmd.SysProcAttr, cmd.ExtraFiles = &syscall.SysProcAttr{Setsid: true}, []*os.File{watched, held}
	if err := errors.Join(cmd.Start(), watched.Close()); err != nil {
		return err
	}
	done := make(chan struct{})
	go func() {
		err = cmd.Wait()
		close(done)
	}()
	select {
	case <-done:
		_, _ = lifeline.WriteString("\n") // fails only if the watchdog has gone already
		return err
	case <-ctx.Done():
	}
	// The watchdog outlives SIGTERM, so the group's id can't pass to another process meanwhile.
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
	stubborn := time.AfterFunc(grace, func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) })
	<-done
	if stubborn.Stop() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	}
	return context.Cause(ctx)
}
