package workcopy

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestRemoveUnused(t *testing.T) {
	homes, live := t.TempDir(), t.TempDir()
	gone := filepath.Join(live, "gone")
	for name, home := range map[string]struct {
		owner string
		idle  time.Duration
	}{
		"in use": {live, keptOrphaned * 2}, "unused": {live, keptUnused * 2}, "out of sight": {gone, 0}, "orphan": {gone, keptOrphaned * 2},
	} {
		owner, locked := filepath.Join(homes, name, "owner"), filepath.Join(homes, name, "read-only")
		must(t, os.MkdirAll(filepath.Join(locked, "folder"), 0o777), os.Chmod(locked, 0o500),
			os.WriteFile(owner, []byte(home.owner), 0o600), os.Chtimes(owner, time.Time{}, time.Now().Add(-home.idle)))
	}
	removeUnused(homes)
	if got, want := slices.Sorted(slices.Values(listNames(homes, -1))), []string{"in use", "out of sight"}; !slices.Equal(got, want) {
		t.Errorf("kept %q, want %q", got, want)
	}
	must(t, discard(homes))
}
