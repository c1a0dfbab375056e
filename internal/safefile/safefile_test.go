package safefile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestEdit(t *testing.T) {
	for name, savedMeanwhile := range map[string]bool{"alone": false, "saved meanwhile": true} {
		t.Run(name, func(t *testing.T) {
			path, scratch := filepath.Join(t.TempDir(), "post.md"), t.TempDir()
			if err := Write(path, []byte("old"), 0o750); err != nil {
				t.Fatal(err)
			}
			before, _ := os.Stat(path)
			want, wantErr := "old, edited", error(nil)
			err := Edit(path, scratch, func(old []byte) ([]byte, error) {
				if savedMeanwhile {
					want, wantErr = "theirs", ErrChanged
					return []byte("ours"), os.WriteFile(path, []byte(want), 0)
				}
				return []byte(string(old) + ", edited"), nil
			})
			got, _ := os.ReadFile(path)
			after, _ := os.Stat(path)
			left, _ := os.ReadDir(scratch)
			if !errors.Is(err, wantErr) || string(got) != want || after.Mode() != before.Mode() || len(left) > 0 {
				t.Errorf("got %q, mode %v, error %v, leftovers %v", got, after.Mode(), err, left)
			}
		})
	}
}
