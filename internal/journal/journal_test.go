package journal

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func total(t *testing.T, dir string) (n int) {
	t.Helper()
	entries, err := Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		n += entry.Count
	}
	return n
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			if err := Append(dir, "pre-commit", make([]Entry, 100)...); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if n := total(t, dir); n != 2000 {
		t.Errorf("the log counts %d events", n)
	}
}

func TestSizeIsBounded(t *testing.T) {
	dir := t.TempDir()
	for range 300 {
		entries := make([]Entry, 10)
		for i := range entries {
			entries[i].Message = strings.Repeat("long ", 200)
		}
		if err := Append(dir, "pre-push", entries...); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{current, older} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Size() > maxFile {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

// The stored form of the first release, ended by a killed writer.
func TestStoredLogOpens(t *testing.T) {
	dir := t.TempDir()
	stored := `{"time":"2027-01-02T10:00:00Z","source":"pre-commit","action":"blocked","rule":"secret","path":"a","line":3,"message":"m","count":2}` + "\n" + `{"time":"20`
	if err := os.WriteFile(filepath.Join(dir, current), []byte(stored), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := Append(dir, "pre-push", Entry{Action: Skipped}); err != nil {
		t.Fatal(err)
	}
	entries, err := Read(dir)
	if err != nil || len(entries) != 2 || entries[0].Rule != "secret" || entries[0].Line != 3 || entries[1].Source != "pre-push" {
		t.Errorf("got %+v, %v", entries, err)
	}
}
