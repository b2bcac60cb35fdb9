package cases

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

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
	unread  []string // lines that were given back
	ready   bool     // the next line can be had without waiting
}

// next returns a line that is valid until the next call, or io.EOF.
func (l *lineScanner) next() ([]byte, error) {
	if len(l.unread) > 0 {
		line := l.unread[0]
		l.unread = l.unread[1:]
		l.number++
		return []byte(line), nil
	}
	if l.scanner == nil {
		l.open()
	}
	if l.scanner.Scan() {
		l.number++
		return l.scanner.Bytes(), text.CheckStart(l.scanner.Bytes())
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

// giveBack makes next return some lines again.
func (l *lineScanner) giveBack(lines []string) {
	l.unread = slices.Concat(lines, l.unread)
	l.number -= len(lines)
}

// record returns a line together with those that a quoted cell in it runs on to.
// A quote that is not closed as RFC 4180 says is only a character of its cell.
func (l *lineScanner) record(line string, delimiter rune) string {
	isRecord := func(s string) bool {
		_, err := readRecord(s, delimiter, false)
		return err == nil
	}
	record := line
	var more []string
	for isOpen := strings.Contains(line, `"`) && isRecord(line+`"`); isOpen && len(record) <= maxLineBytes; {
		raw, err := l.next()
		if err != nil {
			break // the next call returns it again
		}
		more = append(more, text.Decode(raw))
		record += "\n" + more[len(more)-1]
		if bytes.ContainsRune(raw, '"') {
			if isRecord(record) {
				return record
			}
			isOpen = isRecord(record + `"`)
		}
	}
	l.giveBack(more)
	return line
}

func (l *lineScanner) open() {
	l.scanner = bufio.NewScanner(transform.NewReader(l.source, text.Decoder()))
	l.scanner.Buffer(make([]byte, maxLineBytes), maxLineBytes)
	l.scanner.Split(l.split)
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
