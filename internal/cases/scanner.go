package cases

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/transform"

	"github.com/yutdiff/yutdiff/internal/text"
)

const (
	maxLineBytes = 64 << 10
	// decodedAtOnce is how much a transform.Reader hands over at a time.
	decodedAtOnce = 4096
)

// A lineScanner splits a stream at LF, CRLF or CR, in UTF-8 or UTF-16.
type lineScanner struct {
	source  *bufio.Reader
	scanner *bufio.Scanner
	number  int
	afterCR bool
	ready   bool // the next line can be had without waiting
}

// next returns a line that is valid until the next call, or io.EOF.
func (l *lineScanner) next() ([]byte, error) {
	if l.scanner == nil {
		if err := l.open(); err != nil {
			return nil, err
		}
	}
	if l.scanner.Scan() {
		l.number++
		return l.scanner.Bytes(), nil
	}
	err := l.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		l.number++
		return nil, fmt.Errorf("the line is longer than %d KiB: a game has at most %s dice", maxLineBytes>>10, text.Number(MaxDice))
	}
	if err == nil {
		err = io.EOF
	}
	return nil, err
}

func (l *lineScanner) open() error {
	head, err := l.source.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	l.scanner = bufio.NewScanner(transform.NewReader(l.source, text.Decoder(head)))
	l.scanner.Buffer(make([]byte, maxLineBytes), maxLineBytes)
	l.scanner.Split(l.split)
	return nil
}

func (l *lineScanner) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	begin := 0
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		begin = 1
	}
	rest := data[begin:]
	end := lineEnd(rest)
	switch {
	case end >= 0:
		l.afterCR = rest[end] == '\r'
		// Looking past a run of blank lines from each of them would be quadratic.
		l.ready = end > 0 && (lineEnd(bytes.TrimLeft(rest[end:], "\r\n")) >= 0 || l.source.Buffered() >= decodedAtOnce)
		return begin + end + 1, rest[:end], nil
	case atEOF && len(rest) > 0:
		l.ready = false
		return len(data), rest, nil
	}
	return 0, nil, nil
}

func lineEnd(data []byte) int {
	for i, b := range data {
		if b <= '\r' && (b == '\n' || b == '\r') {
			return i
		}
	}
	return -1
}
