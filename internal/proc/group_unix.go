//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

// Detach has the command start a process group of its own, out of reach of signals sent to ours.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
