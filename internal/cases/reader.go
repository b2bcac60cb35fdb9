package cases

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/text"
)

// maxTitles keeps a file of prose from being read to its end as headings.
const maxTitles = 10

// A Reader streams the cases of a file in constant memory.
type Reader struct {
	name  string
	note  func(string)
	lines lineScanner
	games int    // read so far; no heading can follow one
	ahead []Case // read, and not yet returned
	spare []int  // dice are cut from here, to save an allocation a game

	titles   int
	heading  *header // the last one, which the row under it may show to be the header
	header   *header
	grid     grid // if there is no header
	isCorpus bool
}

// NewReader reads cases from r. name appears in errors, and note is told of
// every line that is skipped or read in an unusual way.
func NewReader(r io.Reader, name string, note func(string)) *Reader {
	return &Reader{name: name, note: note, lines: lineScanner{source: bufio.NewReaderSize(r, maxLineBytes)}}
}

// Next returns the next case, or io.EOF after the last. Input without any
// game gives ErrNoDice.
func (r *Reader) Next() (Case, error) {
	if r.games == 0 {
		if err := r.begin(); err != nil {
			return Case{}, err
		}
	}
	if len(r.ahead) > 0 {
		c := r.ahead[0]
		r.ahead = r.ahead[1:]
		return c, nil
	}
	return r.read()
}

// Fill appends cases to batch until it is full or the next would have to be
// waited for, so that a caller can answer a person or a pipe line by line. The
// cases before an error are returned with it.
func (r *Reader) Fill(batch []Case) ([]Case, error) {
	for {
		c, err := r.Next()
		if err != nil {
			return batch, err
		}
		batch = append(batch, c)
		if len(batch) == cap(batch) || !r.lines.ready {
			return batch, nil
		}
	}
}

// All reads the remaining cases.
func (r *Reader) All(ctx context.Context) ([]Case, error) {
	var all []Case
	for ctx.Err() == nil {
		c, err := r.Next()
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return nil, ctx.Err()
}

// ReadFile reads a whole case file.
func ReadFile(ctx context.Context, path string, note func(string)) ([]Case, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return NewReader(f, path, note).All(ctx)
}

// begin reads far enough to tell a column of dice, which is one game, from a
// list of games, and to be sure of the first row of a spreadsheet.
func (r *Reader) begin() error {
	for {
		c, err := r.read()
		if errors.Is(err, io.EOF) {
			return r.joinColumn()
		}
		if err != nil {
			return err
		}
		if r.isCorpus {
			r.ahead = slices.Insert(r.ahead, 0, c)
			return nil
		}
		r.ahead = append(r.ahead, c)
		needsSecondRow := r.games == 1 && r.grid.doubtful()
		if !c.isLoneDie() && !needsSecondRow {
			return nil
		}
		if len(r.ahead) > MaxDice {
			return fmt.Errorf("%v: %w (lines of one die each are read as one game)", c.Where, errTooManyDice)
		}
	}
}

func (c Case) isLoneDie() bool { return len(c.Dice) == 1 && !c.HasWant }

func (r *Reader) joinColumn() error {
	if len(r.ahead) == 0 && r.heading != nil && r.heading.isKnown() {
		return fmt.Errorf("%s: there is a header but no row under it, so %w", r.name, ErrNoDice)
	}
	if len(r.ahead) == 0 {
		return fmt.Errorf("%s: %w", r.name, ErrNoDice)
	}
	if len(r.ahead) > 1 && !slices.ContainsFunc(r.ahead, func(c Case) bool { return !c.isLoneDie() }) {
		game := Case{Where: r.ahead[0].Where}
		for _, c := range r.ahead {
			game.Dice = append(game.Dice, c.Dice...)
		}
		r.ahead = []Case{game}
		r.note(fmt.Sprintf("%s: read %d lines of one die each as one game", r.name, len(game.Dice)))
	}
	return nil
}

func (r *Reader) read() (Case, error) {
	for {
		raw, err := r.lines.next()
		where := Location{r.name, r.lines.number}
		if errors.Is(err, io.EOF) {
			return Case{}, io.EOF
		}
		if err != nil {
			return Case{}, fmt.Errorf("%v: %w", where, err)
		}
		c, err := r.parse(raw, where)
		if err == nil {
			c.Where = where
			r.games++
			return c, nil
		}
		if !errors.Is(err, ErrNoDice) {
			return Case{}, fmt.Errorf("%v: %w", where, err)
		}
	}
}

// parse returns ErrNoDice for a line to skip: a blank one, a comment or a heading.
func (r *Reader) parse(raw []byte, where Location) (Case, error) {
	if len(raw) == 0 || bytes.HasPrefix(raw, []byte("```")) { // the fence of a block that was pasted from Markdown
		return Case{}, ErrNoDice
	}
	awaitsFirstRow := r.games == 0 && r.heading != nil
	if r.header == nil && !awaitsFirstRow {
		if dice := r.cleanDice(raw); dice != nil {
			return Case{Dice: dice}, nil
		}
	}
	line := text.Decode(raw)
	if where.Line == 1 && strings.TrimSpace(line) == corpus.Header {
		return r.readCorpus()
	}
	if r.header != nil || awaitsFirstRow {
		if c, isRow, err := r.parseUnderHeading(line, where); isRow {
			return c, err
		}
	}
	if r.games == 0 && r.titles < maxTitles {
		if heading := r.headingFrom(line); heading != nil {
			r.titles++
			r.heading = heading
			r.note(fmt.Sprintf("%v: skipped the heading %s", where, quote(heading.line)))
			return Case{}, ErrNoDice
		}
	}
	return r.grid.parse(tidy(line), where, r.noteOnFile)
}

// headingFrom returns the heading that begins with a line, or nil. A header is a
// record like any other, so a quoted name may run on to later lines.
func (r *Reader) headingFrom(line string) *header {
	if isCommentLine(line) {
		return headingOf(line)
	}
	for _, delimiter := range delimiters {
		lines := strings.Split(r.lines.record(line, delimiter), "\n")
		if len(lines) == 1 {
			continue
		}
		if h := headingOf(strings.Join(lines, " ")); h != nil && h.delimiter == delimiter {
			return h
		}
		r.lines.giveBack(lines[1:])
	}
	return headingOf(line)
}

func (r *Reader) noteOnFile(note string) { r.note(r.name + ": " + note) }

// parseUnderHeading reports false if the last heading turns out to be no header of this line.
func (r *Reader) parseUnderHeading(line string, where Location) (c Case, isRow bool, err error) {
	h := r.heading
	if h.isComment(line) {
		if h.delimiter != 0 && h.couldBeRow(line) {
			r.note(fmt.Sprintf("%v: skipped as a comment; if it is a row, give it all its cells, and no space after the #", where))
		}
		return Case{}, r.header != nil, ErrNoDice
	}
	record := line
	if h.delimiter != 0 {
		record = r.lines.record(line, h.delimiter)
	}
	if r.header == nil {
		if strings.Trim(fold(record), separators+`"`) == "" {
			return Case{}, true, ErrNoDice
		}
		if !h.heads(record) {
			r.lines.giveBack(strings.Split(record, "\n")[1:])
			return Case{}, false, nil
		}
		if err := h.settle(); err != nil {
			return Case{}, true, err
		}
		r.header = h
		for _, skipped := range h.skipped() {
			r.noteOnFile(skipped)
		}
	}
	c, err = h.parseRecord(record)
	return c, true, err
}

func (r *Reader) readCorpus() (Case, error) {
	var file strings.Builder
	for file.Len() <= maxLineBytes {
		line, err := r.lines.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Case{}, err
		}
		file.Write(line)
	}
	games, err := corpusGames(r.name, file.String(), r.note)
	if err != nil {
		return Case{}, err
	}
	r.isCorpus = true
	for _, dice := range games[1:] {
		r.ahead = append(r.ahead, Case{Dice: dice, Where: Location{r.name, 1}})
	}
	return Case{Dice: games[0]}, nil
}

// cleanDice is the fast path for a line as the judge writes it. It returns nil
// for any other.
func (r *Reader) cleanDice(line []byte) []int {
	n := (len(line) + 1) / 2
	if n == 0 || n > MaxDice {
		return nil
	}
	if len(r.spare) < n {
		r.spare = make([]int, 4*MaxDice)
	}
	dice := r.spare[:n:n]
	for i := range dice {
		endsThere := 2*i+1 == len(line) || line[2*i+1] == ' '
		if !isDie(rune(line[2*i])) || !endsThere {
			return nil
		}
		dice[i] = int(line[2*i] - '0')
	}
	r.spare = r.spare[n:]
	return dice
}
