package proc

import (
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// WidenPipe lets a process write 1 MB ahead of its reader, so that the two run side by side and not in turn.
// Where the system refuses, the pipe is only slower.
func WidenPipe(pipe io.Reader) {
	if file, is := pipe.(syscall.Conn); is {
		if raw, err := file.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
		}
	}
}
