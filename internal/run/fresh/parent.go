package fresh

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yutdiff/yutdiff/internal/run/call"
)

// A child starts as this process did, whatever a test has changed since.
var (
	firstEnvironment = os.Environ()
	firstFolder, _   = os.Getwd() // "" is the current folder, which is the next best
)

// A Process is this executable, with the arguments that lead it to a solver.
type Process struct {
	Args   []string
	Solver string // as the child will name it to Serve
	Visit  int    // how many times the child comes to that name before it is the right one
}

// Run is Origin.Run.
func (p Process) Run(ctx context.Context, games [][]int) []call.Reply {
	return p.ask(ctx, request{Solver: p.Solver, Visit: p.Visit, Games: games})
}

// Namesakes is Origin.Namesakes.
func (p Process) Namesakes(ctx context.Context, dice []int) []call.Reply {
	return p.ask(ctx, request{Solver: p.Solver, EveryVisit: true, Games: [][]int{dice}})
}

func (p Process) ask(ctx context.Context, r request) []call.Reply {
	executable, err := os.Executable()
	if err != nil {
		return nil
	}
	encoded, err := json.Marshal(r)
	if err != nil {
		return nil
	}
	var output transcript
	cmd := exec.CommandContext(ctx, executable, p.Args...)
	cmd.Dir = firstFolder
	cmd.Env = childEnvironment()
	cmd.Stdin = bytes.NewReader(encoded)
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.WaitDelay = time.Second // for a process of the solver's that keeps the output open
	_ = cmd.Run()               // the output says how far it came
	if ctx.Err() != nil {
		return nil
	}
	if output.calling {
		return append(output.replies, call.Reply{Err: call.DeathWith(string(output.words) + string(output.line))})
	}
	return output.replies
}

func childEnvironment() []string {
	parent := parentVariable + "=" + strconv.Itoa(os.Getpid())
	// A binary built with -race otherwise sleeps for a second before it exits.
	noSleep := "GORACE=" + os.Getenv("GORACE") + " atexit_sleep_ms=0"
	return append(slices.Clone(firstEnvironment), parent, noSleep)
}

// A transcript picks a child's replies out of everything that it prints.
type transcript struct {
	replies []call.Reply
	calling bool   // a call has begun, and has no reply yet
	words   []byte // what else was printed since that call began, up to a limit
	line    []byte // the line that has not ended yet
}

func (t *transcript) Write(data []byte) (int, error) {
	const mostKept = 1 << 20
	for piece := range bytes.Lines(data) {
		if len(t.line) < mostKept {
			t.line = append(t.line, piece...)
		}
		if bytes.HasSuffix(piece, []byte("\n")) {
			t.endLine()
		}
	}
	if len(t.words) > 2*mostKept {
		t.words = slices.Clone(t.words[len(t.words)-mostKept:])
	}
	return len(data), nil
}

func (t *transcript) endLine() {
	line := string(t.line)
	t.line = nil
	if strings.TrimSpace(line) == callingMark {
		t.calling, t.words = true, nil
		return
	}
	var reply call.Reply
	encoded, isReply := strings.CutPrefix(line, replyMark)
	if isReply && json.Unmarshal([]byte(encoded), &reply) == nil {
		t.calling = false
		t.replies = append(t.replies, reply)
		return
	}
	t.words = append(t.words, line...)
}
