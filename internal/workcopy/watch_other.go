//go:build !linux

package workcopy

// watcher is always nil here, so each run compares the whole copy.
type watcher struct{}

func watch(string, []string) *watcher { return nil }

func (*watcher) changes() (pathSet, bool) { return nil, false }

func (*watcher) close() {}
