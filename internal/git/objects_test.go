//go:build unix

package git

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
	"testing"
)

// More requests than a pipe holds, for more answers than a pipe holds, must neither hang nor be mixed up.
func TestObjectsUnderLoad(t *testing.T) {
	repo := &Repo{Root: t.TempDir()}
	if _, err := repo.Output("init", "-q"); err != nil {
		t.Fatal(err)
	}
	texts := []string{"small", strings.Repeat("large\n", 50_000), strings.Repeat("x", largeObject+1)}
	ids := make([]string, len(texts))
	for i, text := range texts {
		id, err := repo.Feed(strings.NewReader(text), "hash-object", "-w", "--stdin")
		if err != nil {
			t.Fatal(err)
		}
		ids[i] = strings.TrimSpace(string(id))
	}
	var readers sync.WaitGroup
	for n := range 300 {
		readers.Go(func() {
			which := n % 2
			if n%150 == 149 {
				which = 2
			}
			if got, err := repo.Objects().Read(ids[which]); err != nil || string(got) != texts[which] {
				t.Errorf("object %d: got %d bytes, %v", which, len(got), err)
			}
			if _, err := repo.Objects().Read(strings.Repeat("missing", 600)); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("a missing object: %.100v", err)
			}
		})
	}
	readers.Wait()
}
