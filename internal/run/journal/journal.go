// Package journal lets a fuzz worker say what it was doing, however it ends.
//
// Before each call, the worker copies the game into a file that is mapped into
// its memory. That costs nanoseconds, and the system keeps the file whole when
// the process dies. What the worker prints goes to a second file, and the reply
// of a call that failed to a third.
package journal

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"time"
	"unsafe"

	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/history"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

// The files in the folder of one worker.
const (
	callsFile  = "calls"
	outputFile = "output"
	replyFile  = "reply"
)

// The file of calls is a header, and then a history for each solver.
type header struct {
	closed    bool     // the worker came to its end
	solver    int64    // whose turn it is
	turnBegan int64    // in Unix nanoseconds
	input     [16]byte // the name under which the fuzzer would save the current input
}

const headerSize, historySize = int(unsafe.Sizeof(header{})), int(unsafe.Sizeof(history.History{}))

// layOut gives the bytes of a file of calls their types.
func layOut(file []byte) (*header, []history.History) {
	histories := unsafe.Slice((*history.History)(unsafe.Pointer(&file[headerSize])), (len(file)-headerSize)/historySize)
	return (*header)(unsafe.Pointer(&file[0])), histories
}

// A Writer is the journal of this process.
type Writer struct {
	dir       string
	header    *header
	histories []history.History
	output    *os.File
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
	size := headerSize + solvers*historySize
	// Real bytes are written, since a mapped file that cannot grow ends its process.
	if _, err := calls.Write(make([]byte, size)); err != nil {
		return nil, err
	}
	mapped, err := mapFile(calls, size)
	if err != nil {
		return nil, err
	}
	w := &Writer{dir: dir}
	w.header, w.histories = layOut(mapped)
	w.output, err = os.Create(filepath.Join(dir, outputFile))
	if err != nil {
		return nil, err
	}
	return w, redirectOutput(w.output)
}

// BeginInput notes the name of the corpus file that the fuzzer writes if this input fails.
func (w *Writer) BeginInput(file string) { copy(w.header.input[:], file) }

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

// BeginCall notes a game.
func (w *Writer) BeginCall(dice []int) { w.histories[w.header.solver].Add(dice) }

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
