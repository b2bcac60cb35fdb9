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

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// A child starts as this process did, whatever a test has changed since.
var (
	firstEnvironment = os.Environ()
	firstFolder, _   = os.Getwd() // "" is the current folder, which is the next best
)

// timeToCleanUp is how long a child has to end by itself, once it is no longer wanted.
const timeToCleanUp = 10 * time.Second

// start runs a child to its end. It returns nil if that could not be done.
func start(ctx context.Context, arguments []string, r request) *Ending {
	executable, err := os.Executable()
	if err != nil {
		return nil
	}
	// A solver that ends the child leaves no files either.
	temp, err := os.MkdirTemp("", "yutdiff-")
	if err != nil {
		return nil
	}
	defer os.RemoveAll(temp)

	var output transcript
	cmd := exec.CommandContext(ctx, executable, arguments...)
	cmd.Dir, cmd.Env = firstFolder, childEnvironment(temp)
	cmd.Stdout, cmd.Stderr = &output, &output
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil
	}
	cmd.Cancel, cmd.WaitDelay = stdin.Close, timeToCleanUp
	if cmd.Start() != nil {
		return nil
	}
	// The output says how far the child came, so these errors add nothing.
	_ = json.NewEncoder(stdin).Encode(r)
	_ = cmd.Wait()
	if ctx.Err() != nil {
		return nil
	}
	return output.endingOf(game.Unroll(r.Games...))
}

func childEnvironment(temp string) []string {
	return append(slices.Clone(firstEnvironment),
		parentVariable+"="+strconv.Itoa(os.Getpid()),
		"TMPDIR="+temp, "TMP="+temp, "TEMP="+temp, "GOTMPDIR="+temp,
		// A binary built with -race otherwise sleeps for a second before it exits.
		"GORACE="+os.Getenv("GORACE")+" atexit_sleep_ms=0")
}

// A transcript picks a child's last ending out of everything that it prints.
type transcript struct {
	ending *Ending
	calls  int    // that have begun since then
	words  []byte // what else was printed since the last of them began, up to a limit
	line   []byte // the line that has not ended yet
}

// endingOf also gives an ending to a child that did not outlive a call.
func (t *transcript) endingOf(games [][]int) *Ending {
	if t.calls == 0 || t.calls > len(games) {
		return t.ending
	}
	death := call.DeathWith(string(t.words) + string(t.line))
	return &Ending{Calls: t.calls, Dice: games[t.calls-1], Reply: call.Reply{Err: death}}
}

func (t *transcript) Write(data []byte) (int, error) {
	const mostKept = 1 << 20
	for piece := range bytes.Lines(data) {
		if len(t.line) > mostKept {
			t.line = nil
		}
		t.line = append(t.line, piece...)
		if bytes.HasSuffix(piece, []byte("\n")) {
			t.takeIn(string(t.line))
			t.line = t.line[:0]
		}
	}
	if len(t.words) > 2*mostKept {
		t.words = slices.Clone(t.words[len(t.words)-mostKept:])
	}
	return len(data), nil
}

func (t *transcript) takeIn(line string) {
	if strings.HasSuffix(line, callingMark+"\n") {
		t.calls++
		t.words = t.words[:0]
		return
	}
	var e Ending
	encoded, isEnding := strings.CutPrefix(line, endingMark)
	if isEnding && json.Unmarshal([]byte(encoded), &e) == nil {
		t.ending, t.calls = &e, 0
		return
	}
	t.words = append(t.words, line...)
}
