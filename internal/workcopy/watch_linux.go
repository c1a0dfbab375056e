package workcopy

import (
	"bytes"
	"encoding/binary"
	"errors"
	"path"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// watcher has the kernel note what is written in some folders. It is read in one go when the writers have ended,
// which a library that delivers events on a channel could not promise.
type watcher struct {
	fd      int
	folders map[int32]string
	touched pathSet
	lost    bool
}

// watch returns nil if the folders can't all be watched.
func watch(root string, folders []string) *watcher {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil
	}
	const events = unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE |
		unix.IN_DELETE_SELF | unix.IN_MOVE_SELF | unix.IN_ONLYDIR | unix.IN_DONT_FOLLOW
	w := &watcher{fd: fd, folders: make(map[int32]string, len(folders)), touched: pathSet{}}
	for _, folder := range folders {
		id, err := unix.InotifyAddWatch(fd, filepath.Join(root, folder), events)
		if err != nil {
			w.close()
			return nil
		}
		w.folders[int32(id)] = folder
	}
	return w
}

// changes returns every path touched so far, or false if that is not known.
func (w *watcher) changes() (pathSet, bool) {
	if w == nil {
		return nil, false
	}
	buffer := make([]byte, 16<<10)
	for !w.lost {
		n, err := unix.Read(w.fd, buffer)
		if errors.Is(err, unix.EAGAIN) {
			break
		}
		w.lost = err != nil
		for events := buffer[:max(n, 0)]; len(events) > 0; { // each has an id, a mask, a cookie, its name's size, and its name
			id, end := int32(binary.NativeEndian.Uint32(events)), unix.SizeofInotifyEvent+binary.NativeEndian.Uint32(events[12:])
			name := bytes.TrimRight(events[unix.SizeofInotifyEvent:end], "\x00")
			// An event with no name says that the queue overflowed, or that a watched folder itself has changed.
			w.lost = w.lost || len(name) == 0
			w.touched[path.Join(w.folders[id], string(name))], events = true, events[end:]
		}
	}
	return w.touched, !w.lost
}

func (w *watcher) close() {
	if w != nil {
		_ = unix.Close(w.fd)
	}
}
