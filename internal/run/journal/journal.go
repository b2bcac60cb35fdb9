// Package journal lets a fuzz worker say what it was doing, however it ends.
//
// Before each call, the worker copies the game into a file that is mapped into
// its memory. That costs nanoseconds, and the system keeps the file whole when
// the process dies. What the worker prints goes to a second file, and the reply
// of a call that failed to a third.
package journal

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
	"unsafe"

	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

// The files in the folder of one worker.
const (
	callsFile  = "calls"
	outputFile = "output"
	replyFile  = "reply"
)

// The file of calls is a header, and then a ring for each solver.
type header struct {
	closed    bool  // the worker came to its end
	solver    int64 // whose turn it is
	turnBegan int64 // in Unix nanoseconds
}

type ring struct {
	calls uint64
	games [fresh.MostEarlier]slot
}

type slot struct {
	length uint8
	dice   [corpus.LongestLongGame]uint8
}

const headerSize, ringSize = int(unsafe.Sizeof(header{})), int(unsafe.Sizeof(ring{}))

// layOut gives the bytes of a file of calls their types.
func layOut(file []byte) (*header, []ring) {
	rings := unsafe.Slice((*ring)(unsafe.Pointer(&file[headerSize])), (len(file)-headerSize)/ringSize)
	return (*header)(unsafe.Pointer(&file[0])), rings
}

// A Writer is the journal of this process.
type Writer struct {
	dir    string
	header *header
	rings  []ring
	output *os.File
}

// Create starts a journal in a folder of its own under parent. From then on,
// whatever this process prints goes into it.
func Create(parent string, solvers int) (*Writer, error) {
	dir, err := os.MkdirTemp(parent, "worker-")
	if err != nil {
		return nil, err
	}
	calls, err := os.Create(filepath.Join(dir, callsFile))
	if err != nil {
		return nil, err
	}
	defer calls.Close()
	size := headerSize + solvers*ringSize
	// Real bytes are written, since a mapped file that cannot grow ends its process.
	if _, err := calls.Write(make([]byte, size)); err != nil {
		return nil, err
	}
	mapped, err := mapFile(calls, size)
	if err != nil {
		return nil, err
	}
	w := &Writer{dir: dir}
	w.header, w.rings = layOut(mapped)
	w.output, err = os.Create(filepath.Join(dir, outputFile))
	if err != nil {
		return nil, err
	}
	return w, redirectOutput(w.output)
}

// BeginTurn says which solver the next calls are of, and forgets what was printed so far.
func (w *Writer) BeginTurn(solver int) {
	w.header.solver = int64(solver)
	w.header.turnBegan = time.Now().UnixNano()
	if printed, _ := w.output.Seek(0, io.SeekCurrent); printed > 0 {
		// If these fail, the file only grows.
		_ = w.output.Truncate(0)
		_, _ = w.output.Seek(0, io.SeekStart)
	}
}

// BeginCall notes a game of at most 90 dice.
func (w *Writer) BeginCall(dice []int) {
	r := &w.rings[w.header.solver]
	s := &r.games[r.calls%fresh.MostEarlier]
	s.length = uint8(len(dice))
	for i, die := range dice {
		s.dice[i] = uint8(die)
	}
	r.calls++
}

// Fail notes that the last call failed.
func (w *Writer) Fail(reply call.Reply) error {
	encoded, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(w.dir, replyFile), encoded)
}

// Close notes that the worker has ended as it should.
func (w *Writer) Close() { w.header.closed = true }

// An Entry is the last call of a worker that saw a failure, or did not come to its end.
type Entry struct {
	Solver    int
	Dice      []int
	Earlier   [][]int     // the solver's latest games before it
	Reply     *call.Reply // nil if the worker did not outlive the call
	Output    string      // what was printed during the turn
	TurnBegan time.Time
}

// ReadAll returns the entries of the journals under parent, whose workers have all ended.
func ReadAll(parent string) (entries []Entry, err error) {
	workers, err := os.ReadDir(parent)
	if err != nil {
		return nil, err
	}
	for _, worker := range workers {
		entry, err := read(filepath.Join(parent, worker.Name()))
		if err != nil {
			return entries, err
		}
		if entry != nil {
			entries = append(entries, *entry)
		}
	}
	return entries, nil
}

// read returns nil for a worker with nothing to report.
func read(dir string) (*Entry, error) {
	output, err := os.ReadFile(filepath.Join(dir, outputFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil // it was stopped before it began
	}
	calls, callsErr := os.ReadFile(filepath.Join(dir, callsFile))
	reply, replyErr := readReply(dir)
	if err := errors.Join(err, callsErr, replyErr); err != nil {
		return nil, err
	}
	h, rings := layOut(calls)
	games := rings[h.solver].latest()
	endedWell := h.closed && reply == nil
	if endedWell || len(games) == 0 {
		return nil, nil
	}
	last := len(games) - 1
	return &Entry{
		Solver: int(h.solver), Dice: games[last], Earlier: games[:last],
		Reply: reply, Output: string(output), TurnBegan: time.Unix(0, h.turnBegan),
	}, nil
}

func readReply(dir string) (reply *call.Reply, err error) {
	encoded, err := os.ReadFile(filepath.Join(dir, replyFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(encoded, &reply)
	return reply, err
}

// latest returns the games in the ring, oldest first.
func (r *ring) latest() (games [][]int) {
	for i := r.calls - min(r.calls, fresh.MostEarlier); i < r.calls; i++ {
		s := &r.games[i%fresh.MostEarlier]
		dice := make([]int, s.length)
		for j := range dice {
			dice[j] = int(s.dice[j])
		}
		games = append(games, dice)
	}
	return games
}
