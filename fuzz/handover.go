package fuzz

import (
	"encoding/json"
	"os"

	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

// The engine's workers are other processes. They inherit a handover in this
// variable, and send a failure back in a file.
const handoverVariable = "YUTDIFF_FUZZ"

// A handover is fixed before the first input, so what a worker does with an
// input depends on its bytes alone.
type handover struct {
	Quotas      []float64 // by solver: games for each input
	FailureFile string
}

func (h handover) encode() string {
	encoded, _ := json.Marshal(h) // the quotas are finite
	return string(encoded)
}

func decodeHandover(encoded string) (h handover, err error) {
	err = json.Unmarshal([]byte(encoded), &h)
	return h, err
}

// share gives a solver its quota of an input's games. A quota below one is the
// chance of one game, which is a derived one where there are any, as those never repeat.
func (h handover) share(solver int, hash uint64) (from, to int) {
	switch quota := h.Quotas[solver]; {
	case quota >= 2:
		return 0, int(quota)
	case gen.Seeded(hash+uint64(solver)+1).Float64() < quota:
		return 1, 2
	}
	return 0, 0
}

// A report is a finding as it crosses between processes.
type report struct {
	Solver int
	Dice   []int
}

func (h handover) send(found finding) error {
	encoded, err := json.Marshal(report{found.solver, found.Dice})
	if err != nil {
		return err
	}
	return safefile.Write(h.FailureFile, encoded)
}

// receive returns the last failure that a worker sent, or nil.
func (h handover) receive() *report {
	var r report
	if encoded, err := os.ReadFile(h.FailureFile); err != nil || json.Unmarshal(encoded, &r) != nil {
		return nil
	}
	return &r
}
