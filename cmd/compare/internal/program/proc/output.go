package proc

import (
	"bytes"
	"io"
	"os"
	"slices"
	"sync"
	"time"
)

const (
	// keptStderr has room for the 1,024 frames of a JVM's stack overflow, which its cause comes before.
	keptStderr = 128 << 10
	// drainTime bounds the wait for a pipe that an escaped process holds open.
	drainTime = 2 * time.Second
)

// pipes copies a job's output. exec.Cmd could, but its Wait would then hang on
// a descendant that keeps a pipe open.
type pipes struct {
	readers, writers []*os.File
	copying          sync.WaitGroup
	released         chan struct{}
	release          func() // lets a held pipe flow
}

func newPipes() *pipes {
	released := make(chan struct{})
	return &pipes{released: released, release: sync.OnceFunc(func() { close(released) })}
}

// to returns a pipe to destination. A write to a held one waits until release.
func (p *pipes) to(destination io.Writer, held bool) (io.Writer, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.readers, p.writers = append(p.readers, r), append(p.writers, w)
	filler := 0
	if held {
		filler, err = fill(w)
		if err != nil {
			return nil, err
		}
	}
	p.copying.Go(func() {
		if filler > 0 {
			<-p.released
			_, _ = io.CopyN(io.Discard, r, int64(filler)) // the bytes are there already
		}
		// The wrapper hides WriteTo, which would allocate a far larger buffer.
		_, _ = io.CopyBuffer(destination, struct{ io.Reader }{r}, make([]byte, 4096))
	})
	return w, nil
}

// drain waits for what is still in the pipes, and closes them.
func (p *pipes) drain() {
	closeAll := func(files []*os.File) {
		for _, f := range files {
			f.Close()
		}
	}
	p.release()
	readers := p.readers
	closeAll(p.writers)
	giveUp := time.AfterFunc(drainTime, func() { closeAll(readers) })
	p.copying.Wait()
	giveUp.Stop()
	closeAll(readers)
	p.readers, p.writers = nil, nil
}

// A headBuffer keeps the first limit bytes, and closes full at the next.
type headBuffer struct {
	kept       []byte
	limit      int
	overflowed bool
	full       chan struct{}
}

func newHeadBuffer(limit int) *headBuffer {
	return &headBuffer{limit: limit, full: make(chan struct{})}
}

func (b *headBuffer) Write(data []byte) (int, error) {
	room := b.limit - len(b.kept)
	b.kept = append(b.kept, data[:min(room, len(data))]...)
	if len(data) > room && !b.overflowed {
		b.overflowed = true
		close(b.full)
	}
	return len(data), nil
}

// An endsBuffer keeps the first keptStderr bytes, and at least the last as many.
type endsBuffer struct {
	head, tail []byte
	hasGap     bool
}

func (b *endsBuffer) Write(data []byte) (int, error) {
	room := min(keptStderr-len(b.head), len(data))
	b.head = append(b.head, data[:room]...)
	b.tail = append(b.tail, data[room:]...)
	if len(b.tail) > 2*keptStderr {
		b.tail = append(b.tail[:0], b.tail[len(b.tail)-keptStderr:]...)
		b.hasGap = true
	}
	return len(data), nil
}

// Gap stands between whole lines where the middle of a long stderr was left out.
const Gap = "\n...\n"

func (b *endsBuffer) bytes() []byte {
	if !b.hasGap {
		return slices.Concat(b.head, b.tail)
	}
	head := b.head
	if end := bytes.LastIndexByte(head, '\n'); end > 0 {
		head = head[:end]
	}
	tail := b.tail
	if _, wholeLines, _ := bytes.Cut(tail, []byte("\n")); len(wholeLines) > 0 {
		tail = wholeLines
	}
	return slices.Concat(head, []byte(Gap), tail)
}
