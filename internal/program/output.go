package program

import (
	"io"
	"os"
	"sync"
	"time"
)

const (
	keptStderr = 16 << 10
	// drainTime bounds the wait for a pipe that an escaped process holds open.
	drainTime = 2 * time.Second
)

// pipes copies a job's output. exec.Cmd could, but its Wait would then hang on
// a descendant that keeps a pipe open.
type pipes struct {
	readers, writers []*os.File
	copying          sync.WaitGroup
}

func (p *pipes) to(destination io.Writer) (io.Writer, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.readers, p.writers = append(p.readers, r), append(p.writers, w)
	p.copying.Go(func() {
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

func (b *headBuffer) Write(data []byte) (int, error) {
	room := b.limit - len(b.kept)
	b.kept = append(b.kept, data[:min(room, len(data))]...)
	if len(data) > room && !b.overflowed {
		b.overflowed = true
		close(b.full)
	}
	return len(data), nil
}

// A tailBuffer keeps at least the last keptStderr bytes.
type tailBuffer struct{ kept []byte }

func (b *tailBuffer) Write(data []byte) (int, error) {
	if b.kept = append(b.kept, data...); len(b.kept) > 2*keptStderr {
		b.kept = append(b.kept[:0], b.kept[len(b.kept)-keptStderr:]...)
	}
	return len(data), nil
}
