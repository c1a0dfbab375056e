package git

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/go-git/go-git/v5/plumbing"
)

// ID is an object's name in hexadecimal, of either hash function.
type ID string

// IsZero reports whether id is git's way of saying "none".
func (id ID) IsZero() bool { return strings.Trim(string(id), "0") == "" }

// Short returns id as people read it.
func (id ID) Short() string { return string(id[:min(len(id), 10)]) }

const (
	maxReaders = 4
	// readsPerReader is how many objects must have been asked for before another process is worth its start.
	readsPerReader = 64
	// largeObject is the size past which an object has a process to itself, and so holds up no other.
	largeObject = 16 << 20
)

// Objects reads objects through long-lived `git cat-file --batch` processes. It is safe for concurrent use.
type Objects struct {
	repo *Repo
	// idle holds the processes not in use. A nil stands for one that may yet be started.
	idle  chan *process
	reads atomic.Int64
}

// Objects returns the repository's object reader. The first call starts its process in the background.
// The processes end with jiro, when their stdin closes.
func (r *Repo) Objects() *Objects {
	r.objectsOnce.Do(func() {
		r.objects = &Objects{repo: r, idle: make(chan *process, maxReaders)}
		go func() {
			p, _ := r.objects.startReader() // on failure Open tries again, and reports it
			r.objects.idle <- p
		}()
	})
	return r.objects
}

func (o *Objects) startReader() (*process, error) {
	// The limits keep git's own memory from growing with the pack.
	return start(o.repo.command("-c", "core.bigFileThreshold=16m", "-c", "core.deltaBaseCacheLimit=32m",
		"-c", "core.packedGitLimit=64m", "-c", "core.packedGitWindowSize=16m", "cat-file", "--batch"))
}

// Object is an open object. It must be closed before its reader opens another.
type Object struct {
	ID   ID
	Type plumbing.ObjectType
	Size int64

	objects *Objects
	from    *process
	left    int64
}

// Open opens the object with the given name, such as an id, "HEAD" or "HEAD:path".
// If there is none, the error wraps fs.ErrNotExist.
func (o *Objects) Open(name string) (*Object, error) {
	if strings.ContainsAny(name, "\n\r") {
		return nil, fmt.Errorf("object %q: %w", name, fs.ErrNotExist)
	}
	if n := o.reads.Add(1); n%readsPerReader == 0 && n/readsPerReader < int64(min(maxReaders, runtime.GOMAXPROCS(0))) {
		o.idle <- nil
	}
	p := <-o.idle
	if p == nil {
		var err error
		if p, err = o.startReader(); err != nil {
			o.idle <- nil
			return nil, err
		}
	}
	_, writeErr := io.WriteString(p.stdin, name+"\n")
	header, readErr := p.stdout.ReadString('\n')
	if writeErr != nil || readErr != nil {
		o.idle <- nil
		return nil, fmt.Errorf("cannot read object %s: %w", name, errors.Join(p.wait(), writeErr))
	}
	object := &Object{objects: o, from: p}
	if !object.parseHeader(header) {
		o.idle <- p
		return nil, fmt.Errorf("object %s is missing or corrupt: %w", name, fs.ErrNotExist)
	}
	if object.Size > largeObject {
		o.idle <- nil
	}
	return object, nil
}

func (o *Object) parseHeader(header string) bool {
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return false
	}
	var typeErr, sizeErr error
	o.Type, typeErr = plumbing.ParseObjectType(fields[1])
	o.Size, sizeErr = strconv.ParseInt(fields[2], 10, 64)
	o.ID, o.left = ID(fields[0]), o.Size
	return typeErr == nil && sizeErr == nil
}

func (o *Object) Read(b []byte) (int, error) {
	if o.left == 0 {
		return 0, io.EOF
	}
	n, err := o.from.stdout.Read(b[:min(int64(len(b)), o.left)])
	o.left -= int64(n)
	if err != nil {
		return n, fmt.Errorf("object %s is corrupt: git stopped part way through it", o.ID)
	}
	return n, nil
}

// Close frees the object's process for the next object.
func (o *Object) Close() error {
	if o.Size > largeObject {
		o.from.abandon()
		return nil
	}
	if _, err := o.from.stdout.Discard(int(o.left) + 1); err != nil { // a line break follows each object
		o.objects.idle <- nil
		return errors.Join(o.from.wait(), err)
	}
	o.objects.idle <- o.from
	return nil
}

// Read returns the whole of an object.
func (o *Objects) Read(name string) ([]byte, error) {
	object, err := o.Open(name)
	if err != nil {
		return nil, err
	}
	data := make([]byte, object.Size)
	_, err = io.ReadFull(object, data)
	return data, errors.Join(err, object.Close())
}

// Resolve returns the id and type of the named object, or an empty id if there is none.
func (o *Objects) Resolve(name string) (ID, plumbing.ObjectType, error) {
	object, err := o.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", plumbing.InvalidObject, nil
	}
	if err != nil {
		return "", plumbing.InvalidObject, err
	}
	return object.ID, object.Type, object.Close()
}

// Commit returns the commit that a name leads to, or an empty id if there is none.
func (o *Objects) Commit(name string) (ID, error) {
	id, _, err := o.Resolve(name + "^{commit}")
	return id, err
}

// ReadThroughLinks returns a commit's file, following symlinks within the commit, or nothing if there is no such path.
func (r *Repo) ReadThroughLinks(commit ID, path string) ([]byte, error) {
	out, err := r.Feed(strings.NewReader(string(commit)+":"+path+"\n"), "cat-file", "--batch=%(objecttype)", "--follow-symlinks")
	header, data, _ := bytes.Cut(out, []byte("\n"))
	switch {
	case err != nil, bytes.HasSuffix(header, []byte(" missing")):
		return nil, err
	case string(header) != "blob":
		return nil, fmt.Errorf("%s does not lead to a file in the commit", path)
	default:
		return data, nil
	}
}
