//go:build !linux

package proc

import "io"

// WidenPipe does nothing: only Linux lets a pipe's size be set.
func WidenPipe(io.Reader) {}
