package checks

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/sync/semaphore"

	"jiro/internal/source"
)

const (
	// MaxWhole is the size of the largest file that is read whole. Larger ones are read in windows.
	MaxWhole = 16 << 20

	smallFile  = 64 << 10 // below which the number of workers bounds memory well enough
	windowSize = 2 << 20
	// windowMargin is the context that a window has on each side, and so the longest construct that is sure to be seen whole.
	windowMargin = 64 << 10
)

// bulk is how many times its size a file counts for while it is being checked.
type bulk int64

const (
	textBulk bulk = 1
	postBulk bulk = 6 // for its blocks and its prose

	room = 3 * MaxWhole
)

// inHand bounds the bytes of the files that are being checked at once.
var inHand = semaphore.NewWeighted(room)

// open opens content once there is room for it, and returns the function that gives the room back.
func open(content Content, times bulk) (r io.ReadCloser, size int64, release func(), err error) {
	if r, size, err = content.Open(); err != nil {
		return nil, 0, nil, err
	}
	weight := min(size*int64(times), room)
	if size > MaxWhole {
		weight = 4 * windowSize
	}
	release = func() { inHand.Release(weight) }
	if size < smallFile {
		return r, size, func() {}, nil
	}
	if !inHand.TryAcquire(weight) {
		// Kept open meanwhile, it could hold up a read that those who have the room are waiting for.
		if err := errors.Join(r.Close(), inHand.Acquire(context.Background(), weight)); err != nil {
			release()
			return nil, 0, nil, err
		}
		if r, size, err = content.Open(); err != nil {
			release()
		}
	}
	return r, size, release, err
}

// remembered is content that is fetched only once, if it is small. It belongs to one goroutine at a time.
type remembered struct{ Content }

// Open implements Content.
func (c *remembered) Open() (io.ReadCloser, int64, error) {
	r, size, err := c.Content.Open()
	if _, inMemory := c.Content.(Bytes); inMemory || err != nil || size >= smallFile {
		return r, size, err
	}
	raw, err := readWhole(r, size)
	if err != nil {
		return nil, 0, err
	}
	c.Content = Bytes(raw)
	return c.Content.Open()
}

// remembering returns a copy of the change whose versions are remembered.
func (c Change) remembering() *Change {
	c.Content, c.Before = &remembered{c.Content}, slices.Clone(c.Before)
	for i, version := range c.Before {
		c.Before[i] = &remembered{version}
	}
	return &c
}

// window places a File's text within the whole file.
type window struct {
	partial bool
	own     source.Span // findings that start outside it belong to another window
	origin  position    // of the text's first byte
}

// read calls visit with the content as one File or, past MaxWhole, as a series of windows, until visit returns false.
func read(path string, content Content, times bulk, visit func(*File) bool) error {
	r, size, release, err := open(content, times)
	if err != nil {
		return err
	}
	defer release()
	if size > MaxWhole {
		return errors.Join(readWindows(path, r, size, visit), r.Close())
	}
	text, err := decoded(readWhole(r, size))
	if err != nil {
		return err
	}
	visit(&File{Path: path, Text: text, Size: size, window: window{own: source.Span{End: len(text) + 1}, origin: position{1, 1}}})
	return nil
}

// readWhole reads and closes r.
func readWhole(r io.ReadCloser, size int64) ([]byte, error) {
	raw := make([]byte, size)
	_, err := io.ReadFull(r, raw)
	return raw, errors.Join(err, r.Close())
}

func decoded(raw []byte, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	text, err := source.Decode(raw)
	return source.MendLineEnds(text), err
}

// ReadText returns content as decoded text. It fails past MaxWhole.
func ReadText(content Content) ([]byte, error) { return decoded(ReadRaw(content)) }

// ReadRaw returns content's bytes as they are stored. It fails past MaxWhole.
func ReadRaw(content Content) ([]byte, error) {
	r, size, err := content.Open()
	if err != nil {
		return nil, err
	}
	if size > MaxWhole {
		return nil, errors.Join(errTooLarge(), r.Close())
	}
	return readWhole(r, size)
}

func errTooLarge() error { return fmt.Errorf("larger than the limit of %d MB", MaxWhole>>20) }

func readWindows(path string, r io.Reader, size int64, visit func(*File) bool) error {
	r = source.Decoder(r)
	buffer := make([]byte, windowSize+2*windowMargin)
	place, kept := window{partial: true, origin: position{1, 1}}, 0
	hasLineFeed := false
	for {
		n, err := io.ReadFull(r, buffer[kept:])
		last := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !last {
			return err
		}
		text, fresh := buffer[:kept+n], buffer[kept:kept+n]
		if hasLineFeed = hasLineFeed || bytes.IndexByte(fresh, '\n') >= 0; !hasLineFeed {
			copy(fresh, source.MendLineEnds(fresh))
		}
		place.own.End = len(text)
		if !last {
			place.own.End -= windowMargin
		}
		if !visit(&File{Path: path, Text: text, Size: size, window: place}) || last {
			return nil
		}
		passed := place.own.End - windowMargin
		place.origin = place.origin.after(text[:passed])
		place.own.Start = windowMargin
		kept = copy(buffer, text[passed:])
	}
}
