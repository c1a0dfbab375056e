// Package journal keeps the log of what was blocked, fixed and skipped, as lines of JSON under the git folder.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"jiro/checks"
	"jiro/internal/secret"
)

// Action is what happened.
type Action string

// The actions.
const (
	Blocked Action = "blocked"
	Fixed   Action = "fixed"
	Skipped Action = "skipped"
	Failed  Action = "failed"
)

// Entry is one line of the log. Its JSON form is stored, so fields are only ever added.
type Entry struct {
	Time    time.Time     `json:"time"`
	Source  string        `json:"source"` // the hook or command
	Action  Action        `json:"action"`
	Rule    checks.RuleID `json:"rule,omitempty"`
	Path    string        `json:"path,omitempty"`
	Line    int           `json:"line,omitempty"`
	Commit  string        `json:"commit,omitempty"`
	Message string        `json:"message,omitempty"`
	// Count is how many events the entry stands for. A large run keeps one entry for the rest of each rule's.
	Count int `json:"count"`
}

const (
	// maxFile is the size at which the log is set aside. The one set aside before it is dropped.
	maxFile = 512 << 10
	// maxAlike is how many entries of a rule and action one run keeps apart.
	maxAlike = 20
	maxText  = 500

	current, older = "log.jsonl", "log.1.jsonl"
)

// Append adds a run's entries to the log in dir.
func Append(dir, source string, entries ...Entry) (err error) {
	if len(entries) == 0 {
		return nil
	}
	// The first line break ends whatever a killed writer left.
	lines, now := bytes.NewBufferString("\n"), time.Now().UTC().Truncate(time.Second)
	for _, entry := range fold(entries) {
		entry.Time, entry.Source = now, source
		entry.Path, entry.Message = clip(entry.Path), clip(entry.Message)
		if err := json.NewEncoder(lines).Encode(entry); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "log.lock"), flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	path := filepath.Join(dir, current)
	if info, err := os.Stat(path); err == nil && info.Size()+int64(lines.Len()) > maxFile {
		if err := os.Rename(path, filepath.Join(dir, older)); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = lines.WriteTo(file)
	return errors.Join(err, file.Close())
}

func clip(text string) string {
	text = secret.Redact(text)
	return text[:min(len(text), maxText)]
}

func fold(entries []Entry) []Entry {
	type kind struct {
		action Action
		rule   checks.RuleID
	}
	var kept []Entry
	counts, rest := map[kind]int{}, map[kind]int{}
	for _, entry := range entries {
		k := kind{entry.Action, entry.Rule}
		entry.Count = 1
		switch counts[k]++; {
		case counts[k] <= maxAlike:
			kept = append(kept, entry)
		case counts[k] == maxAlike+1:
			rest[k], kept = len(kept), append(kept, Entry{Action: k.action, Rule: k.rule, Message: "more of the same", Count: 1})
		default:
			kept[rest[k]].Count++
		}
	}
	return kept
}

// Read returns the log in dir, oldest first. A line that a killed writer cut short is passed over.
func Read(dir string) ([]Entry, error) {
	entries := []Entry{}
	for _, name := range []string{older, current} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for line := range bytes.Lines(data) {
			if entry := (Entry{}); json.Unmarshal(line, &entry) == nil {
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}
