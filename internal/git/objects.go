package git

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"strconv"
	"strings"
	"sync"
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
	maxLanes  = 4
	batchSize = 64
	// readsPerLane is how many objects must have been asked for before another process is worth its start.
	readsPerLane = 256
	// largeObject is the size past which an object keeps its process to itself, so that it may be held open.
	largeObject = 16 << 20
)

// Objects reads objects through long-lived `git cat-file --batch-command` processes. It is safe for concurrent use.
type Objects struct {
	repo  *Repo
	lanes [maxLanes]lane
	reads atomic.Int64
}

// lane is one process and the queue for its answers. Requests don't wait for earlier answers, so git never idles between them.
type lane struct {
	mutex   sync.Mutex
	process *process
	last    turn // the one that the latest request will pass on
	// Requests go to git in batches, or when an answer is needed, since each write wakes it.
	unsent      []byte
	asked, sent int
	written     chan struct{} // closed once the latest batch is with git
}

// turn tells the next request in a lane that its answer is up, or, with false, that it must ask another process.
type turn chan bool

// Objects returns the repository's object reader. The first call starts its process in the background.
// The processes end with jiro, when their stdin closes.
func (r *Repo) Objects() *Objects {
	r.objectsOnce.Do(func() {
		r.objects = &Objects{repo: r}
		first := &r.objects.lanes[0]
		first.mutex.Lock()
		go func() {
			defer first.mutex.Unlock()
			_ = first.start(r) // on failure Open tries again, and reports it
		}()
	})
	return r.objects
}

// leanly keeps git's own memory from growing with the pack.
func leanly(args ...string) []string {
	return append([]string{
		"-c", "core.bigFileThreshold=16m", "-c", "core.deltaBaseCacheLimit=32m", "-c", "core.packedGitLimit=64m", "-c", "core.packedGitWindowSize=16m",
	}, args...)
}

func (l *lane) start(repo *Repo) (err error) {
	if l.process == nil {
		l.process, err = start(repo.command(leanly("cat-file", "--batch-command", "--buffer")...))
		l.last = make(turn, 1)
		l.last <- true
	}
	return err
}

// ask queues a request, and returns the turn to wait for.
func (l *lane) ask(repo *Repo, name string) (*Object, turn, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err := l.start(repo); err != nil {
		return nil, nil, err
	}
	l.unsent = append(append(append(l.unsent, "contents "...), name...), '\n')
	if l.asked++; l.asked-l.sent >= batchSize {
		l.send()
	}
	mine := l.last
	l.last = make(turn, 1)
	return &Object{lane: l, from: l.process, next: l.last, number: l.asked}, mine, nil
}

// send writes from a goroutine, after the batch before. Git reads no requests while its answers go unread,
// so whoever might be next to read must never wait for a write.
func (l *lane) send() {
	l.unsent = append(l.unsent, "flush\n"...)
	batch, stdin, previous, written := l.unsent, l.process.stdin, l.written, make(chan struct{})
	l.unsent, l.sent, l.written = nil, l.asked, written
	go func() {
		defer close(written)
		if previous != nil {
			<-previous
		}
		_, _ = stdin.Write(batch) // if git has gone, reading its answer tells why
	}()
}

// sendUpTo makes sure that git has the request whose answer is the next to be read.
func (l *lane) sendUpTo(number int) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if number > l.sent {
		l.send()
	}
}

// Object is an open object. Unless it is larger than 16 MB, it holds up the others until it is closed.
type Object struct {
	ID   ID
	Type plumbing.ObjectType
	Size int64

	lane   *lane
	from   *process
	next   turn
	number int // of its request in the lane
	left   int64
}

// leaveLane takes the object's process out of its lane, and sends those who wait to a new one.
func (o *Object) leaveLane() {
	o.lane.mutex.Lock()
	o.lane.process, o.lane.unsent, o.lane.written, o.lane.sent = nil, nil, nil, o.lane.asked
	o.lane.mutex.Unlock()
	o.next <- false
}

// Open opens the object with the given name, such as an id, "HEAD" or "HEAD:path".
// If there is none, the error wraps fs.ErrNotExist.
func (o *Objects) Open(name string) (*Object, error) {
	if strings.ContainsAny(name, "\n\r") {
		return nil, fmt.Errorf("object %q: %w", name, fs.ErrNotExist)
	}
	n := o.reads.Add(1)
	lanes := min(maxLanes, 1+n/readsPerLane, int64(runtime.GOMAXPROCS(0)+1)/2)
	for {
		object, mine, err := o.lanes[n%lanes].ask(o.repo, name)
		if err != nil {
			return nil, err
		}
		if !<-mine {
			object.next <- false
			continue
		}
		object.lane.sendUpTo(object.number)
		header, err := object.from.stdout.ReadString('\n')
		switch {
		case err != nil:
			object.leaveLane()
			return nil, fmt.Errorf("cannot read object %s: %w", name, cmp.Or(object.from.wait(), err))
		case !object.parseHeader(header):
			object.next <- true
			return nil, fmt.Errorf("object %s is missing or corrupt: %w", name, fs.ErrNotExist)
		case object.Size > largeObject:
			object.leaveLane()
		}
		return object, nil
	}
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
		o.leaveLane()
		return errors.Join(o.from.wait(), err)
	}
	o.next <- true
	// The next reader is queued behind this goroutine, and would wait out its checks while another core idles.
	runtime.Gosched()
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
