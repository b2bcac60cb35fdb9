package journal

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/history"
)

// A Record is what one worker did.
type Record struct {
	Answered []int  // how many games, by solver
	Last     *Entry // nil if the worker saw no failure, and came to its end
}

// An Entry is a worker's last call.
type Entry struct {
	Solver    int
	Dice      []int
	Past      history.Past // of that solver, before it
	Reply     *call.Reply  // nil if the worker did not outlive the call
	Output    string       // what was printed during the turn
	TurnBegan time.Time
	InputFile string // see Writer.BeginInput
}

// ReadAll reads the journals under parent, whose workers have all ended.
func ReadAll(parent string) (records []Record, err error) {
	workers, err := os.ReadDir(parent)
	if err != nil {
		return nil, err
	}
	for _, worker := range workers {
		record, err := read(filepath.Join(parent, worker.Name()))
		if err != nil {
			return records, err
		}
		records = append(records, record)
	}
	return records, nil
}

func read(dir string) (record Record, err error) {
	output, err := os.ReadFile(filepath.Join(dir, outputFile))
	if errors.Is(err, fs.ErrNotExist) {
		return Record{}, nil // it was stopped before it began
	}
	calls, callsErr := os.ReadFile(filepath.Join(dir, callsFile))
	reply, replyErr := readReply(dir)
	if err := errors.Join(err, callsErr, replyErr); err != nil {
		return Record{}, err
	}
	h, histories := layOut(calls)
	for i := range histories {
		record.Answered = append(record.Answered, histories[i].Calls())
	}
	endedWell := h.closed && reply == nil
	if endedWell || record.Answered[h.solver] == 0 {
		return record, nil
	}
	record.Answered[h.solver]--
	games := histories[h.solver].Past().Games
	last := len(games) - 1
	record.Last = &Entry{
		Solver: int(h.solver), Dice: games[last], Past: history.Past{Games: games[:last], Calls: record.Answered[h.solver]},
		Reply: reply, Output: string(output), TurnBegan: time.Unix(0, h.turnBegan), InputFile: string(h.input[:]),
	}
	return record, nil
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
