package cases

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/text"
)

// maxTitles keeps a file of prose from being read to its end as headings.
const maxTitles = 10

// A Reader streams the cases of a file in constant memory.
type Reader struct {
	name   string
	note   func(string)
	lines  lineScanner
	sheet  sheet
	titles int
	begun  bool   // a game has been read, so no title can follow
	ahead  []Case // read while looking for a column of dice
	spare  []int  // dice are cut from here, to save an allocation a game
}

// NewReader reads cases from r. name appears in errors, and note is told of
// every line that is skipped or read in an unusual way.
func NewReader(r io.Reader, name string, note func(string)) *Reader {
	return &Reader{name: name, note: note, lines: lineScanner{source: bufio.NewReaderSize(r, maxLineBytes)}}
}

// Next returns the next case, or io.EOF after the last. Input without any
// game gives ErrNoDice.
func (r *Reader) Next() (Case, error) {
	if !r.begun {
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
		r.begun = true
		r.ahead = append(r.ahead, c)
		if (len(c.Dice) > 1 || c.HasWant) && !r.sheet.doubtful() {
			return nil
		}
		if len(r.ahead) > MaxDice {
			return fmt.Errorf("%v: %w (lines of one die each are read as one game)", c.Where, errTooManyDice)
		}
	}
}

func (r *Reader) joinColumn() error {
	if len(r.ahead) == 0 {
		return fmt.Errorf("%s: %w", r.name, ErrNoDice)
	}
	if len(r.ahead) > 1 && !slices.ContainsFunc(r.ahead, func(c Case) bool { return len(c.Dice) > 1 || c.HasWant }) {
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
			r.sheet.rows++
			return c, nil
		}
		if !errors.Is(err, ErrNoDice) {
			return Case{}, fmt.Errorf("%v: %w", where, err)
		}
	}
}

// parse returns ErrNoDice for a line to skip: a blank one, a comment or a heading.
func (r *Reader) parse(raw []byte, where Location) (Case, error) {
	if len(raw) == 0 {
		return Case{}, ErrNoDice
	}
	if r.sheet.header == nil && (r.begun || r.sheet.title == "") {
		if dice := r.cleanDice(raw); dice != nil {
			return Case{Dice: dice}, nil
		}
	}
	decoded := text.Decode(raw)
	if where.Line == 1 && strings.TrimSpace(decoded) == corpusHeader {
		return r.readCorpus()
	}
	line := tidy(decoded)
	if whole := fold(decoded); !r.begun && cellsOf(whole)[0] == "#" && headerOf(whole).isKnown() && isTitle(whole) {
		line = whole // a header such as "#,d1,d2" only looks like a comment
	}
	if !r.begun && r.titles < maxTitles && r.isHeading(line) {
		r.titles, r.sheet.title = r.titles+1, line
		r.note(fmt.Sprintf("%v: skipped the heading %s", where, quote(strings.TrimSpace(line))))
		return Case{}, ErrNoDice
	}
	return r.sheet.parse(line, where, func(note string) { r.note(r.name + ": " + note) })
}

// isHeading does not take a row with a word in it, under a header, for another heading.
func (r *Reader) isHeading(line string) bool {
	isRow := len(cellsOf(line)) > 1 && len(cellsOf(r.sheet.title)) > 1 && headerOf(r.sheet.title).isKnown()
	return !isRow && isTitle(line)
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
	dice, err := corpusGame(r.name, file.String())
	return Case{Dice: dice}, err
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
		if !isDie(rune(line[2*i])) || 2*i+1 < len(line) && line[2*i+1] != ' ' {
			return nil
		}
		dice[i] = int(line[2*i] - '0')
	}
	r.spare = r.spare[n:]
	return dice
}
