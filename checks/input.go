package checks

import (
	"bytes"
	"io"
	"iter"
)

// Input is what a run reads: one changeset for a commit being made, many for a history or a walk of folders.
type Input = iter.Seq2[Changeset, error]

// Only returns the input that is just the given changesets.
func Only(sets ...Changeset) Input {
	return func(yield func(Changeset, error) bool) {
		for _, set := range sets {
			if !yield(set, nil) {
				return
			}
		}
	}
}

// Changeset is changes made together. Text that moves between its files introduces nothing.
type Changeset struct {
	Changes  []Change
	Commit   string // the commit's id, if it exists yet
	Merge    bool   // the commit has several parents
	Resolves bool   // it is being made to end a merge, a rebase's step or a cherry-pick
	Tree     Tree   // the files after the change; nil where there are none
	View     View
	// Skipped names what was left out of Changes.
	Skipped []Skipped
}

// View is the way in which a changeset looks at a range of commits.
type View uint8

// The views.
const (
	// Whole has every rule read the changeset.
	Whole View = iota
	// OneCommit is a commit in a range. Its files are read by the rules marked EveryCommit alone.
	OneCommit
	// NetChange is the sum of a range, read by the other rules.
	NetChange
)

// Tree looks up files beside the changed ones, by slash-separated path from the root.
type Tree interface {
	// Has reports whether a file is at path. Folders are not files.
	Has(path string) (bool, error)
	// Read returns a file's bytes, or an error that wraps fs.ErrNotExist.
	Read(path string) ([]byte, error)
}

// Kind is the sort of thing that a Change is about.
type Kind uint8

// The kinds.
const (
	KindFile Kind = iota
	KindPost      // a file to be read as a post whatever its path
	KindSymlink
	KindSubmodule
	KindMessage
	KindRef
)

// Status is what a change does to its file.
type Status uint8

// The statuses.
const (
	Present  Status = iota // looked at as it is, with no history
	Added                  // new in this change
	Modified               // its content differs, and perhaps its path
	Moved                  // only its path differs
	Deleted
)

// MessagePath stands for a path in findings about a commit message.
const MessagePath = "COMMIT_EDITMSG"

// Change is one file, commit message or ref update to judge.
type Change struct {
	Path   string // slash-separated, from the root; a ref's full name; or MessagePath
	Name   string // how to show Path, if the user spelled it another way
	From   string // the path that it was renamed from, if it was
	Kind   Kind
	Status Status
	// Content is nil when there is nothing to read.
	Content Content
	// Before holds the versions that Content grew from: none for a new file, several in a merge.
	Before []Content
	Ref    *RefUpdate
}

// Content is bytes that are read only when asked for. A reader of up to MaxWhole may hold up other readers until it is closed.
type Content interface {
	Open() (r io.ReadCloser, size int64, err error)
}

// Bytes is content that is already in memory.
type Bytes []byte

// Open implements Content.
func (b Bytes) Open() (io.ReadCloser, int64, error) {
	return io.NopCloser(bytes.NewReader(b)), int64(len(b)), nil
}

// Message returns the change for a commit message.
func Message(text []byte) Change {
	return Change{Path: MessagePath, Kind: KindMessage, Content: Bytes(text)}
}
