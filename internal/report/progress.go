package report

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	progressDelay = 500 * time.Millisecond
	progressEvery = 100 * time.Millisecond
)

// ShowProgress keeps a status line on w once work has taken half a second, if w is a terminal.
// It calls status from another goroutine. The returned function clears the line.
func ShowProgress(w io.Writer, status func() string) (stop func()) {
	if !IsTerminal(w) {
		return func() {}
	}
	done := make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		for wait, erase := progressDelay, ""; ; wait, erase = progressEvery, "\r\x1b[K" {
			select {
			case <-done:
				_, _ = io.WriteString(w, erase)
				return
			case <-time.After(wait):
				// Wrapping is off meanwhile, since a wrapped line could not be cleared.
				_, _ = fmt.Fprintf(w, "\r\x1b[K\x1b[?7ljiro: %s\x1b[?7h", Harmless(status()))
			}
		}
	})
	return func() {
		close(done)
		painter.Wait()
	}
}
