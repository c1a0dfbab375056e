package proc

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Detach has the command start a process group of its own, out of reach of signals sent to ours.
func Detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// Inherit does nothing: on Windows a lock is not inherited.
func Inherit(*exec.Cmd, *os.File) {}

// MaxScript is the most bytes that Script takes. Many tools are .cmd files, whose command line holds 8,191 characters.
const MaxScript = 7000

// Script returns the command that runs a script in sh, with name as $0. It is for RunGroup.
func Script(script, name string, args ...string) *exec.Cmd {
	shell, err := exec.LookPath("sh")
	if err != nil { // outside a hook, only Git's cmd folder is on the path
		git, _ := exec.LookPath("git")
		shell = filepath.Join(filepath.Dir(git), "..", "bin", "sh.exe")
	}
	return exec.Command(shell, append([]string{"-c", script, name}, args...)...)
}

// RunGroup runs a Script, and ends it with all that it has started when ctx is done or jiro dies.
func RunGroup(ctx context.Context, cmd *exec.Cmd, _ *os.File) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(job) }()
	if err := limitJob(job, windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	var joinErr error
	err = cmd.Process.WithHandle(func(process uintptr) { joinErr = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	if err = errors.Join(err, joinErr); err != nil {
		return errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	stop := context.AfterFunc(ctx, func() { _ = windows.TerminateJobObject(job, 1) })
	if err = cmd.Wait(); !stop() {
		return context.Cause(ctx)
	}
	_ = limitJob(job, 0) // a daemon that the script has started may stay
	return err
}

func limitJob(job windows.Handle, flags uint32) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return err
}
