package fresh

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// parentVariable holds the id of the process that sent a request. Since it must
// match, no variable that was inherited or left set can make a process a child.
const parentVariable = "YUTDIFF_FRESH"

// The lines that a child prints: one before each call, and one after the last.
const (
	callingMark = "yutdiff-calling"
	endingMark  = "yutdiff-ending "
)

// A request asks a child to play some games at a site. With no games, it asks for the site's own work.
type request struct {
	Site  Site
	Games []game.Streak
}

// ErrNotRun is what a check returns in a child in place of doing its work.
var ErrNotRun = errors.New("not checked: this process was started only to replay a failure")

// A child is this process, if another has started it.
type child struct {
	request
	wanted context.Context // ends when the parent closes standard input
	output *os.File        // kept because a test may replace os.Stderr
	// hasFailed ends the work. With -count or -cpu, a process comes to its site more than once.
	hasFailed bool
}

var thisChild = receive()

func receive() *child {
	if os.Getenv(parentVariable) != strconv.Itoa(os.Getppid()) {
		return nil
	}
	wanted, stop := context.WithCancel(context.Background())
	c := &child{wanted: wanted, output: os.Stderr}
	stdin := os.Stdin
	if err := json.NewDecoder(stdin).Decode(&c.request); err != nil {
		fmt.Fprintf(os.Stderr, "%s is set, but standard input holds no request: %v\n", parentVariable, err)
		os.Exit(2)
	}
	go func() {
		_, _ = io.Copy(io.Discard, stdin) // an error is an end too
		stop()
	}()
	// Endless recursion then overflows well within any time limit.
	debug.SetMaxStack(128 << 20)
	return c
}

// IsChild reports whether this process exists only to answer a request. If so,
// a test must call Serve in place of its work.
func IsChild() bool { return thisChild != nil }

// Serve answers the request, if that is for this site. work does what the test usually
// does, and returns its first failure or nil. It is nil itself if that cannot be repeated.
func (s Site) Serve(solve call.Func, timeout time.Duration, work func(context.Context) *Ending) {
	c := thisChild
	if s != c.Site || c.hasFailed {
		return
	}
	if c.Games != nil {
		c.hasFailed = !c.play(solve, timeout)
	} else if failure := work(c.wanted); failure != nil {
		c.hasFailed = true
		c.report(*failure)
	}
}

// play reports whether every game was answered rightly.
func (c *child) play(solve call.Func, timeout time.Duration) bool {
	marked := func(dice []int) (int, error) {
		_, _ = c.output.WriteString(callingMark + "\n") // without a parent, nobody needs it
		return solve(dice)
	}
	var last Ending
	for _, streak := range c.Games {
		want := game.True.Answer(streak.Dice)
		replies := call.ImpatientlyUntilWrong(c.wanted, marked, timeout, game.Unroll(streak), slices.Repeat([]int{want}, streak.Times))
		if c.wanted.Err() != nil {
			return false
		}
		last = Ending{Calls: last.Calls + len(replies), Dice: streak.Dice, Reply: replies[len(replies)-1]}
		if !last.Reply.IsRight(want) {
			c.report(last)
			return false
		}
	}
	c.report(last)
	return true
}

func (c *child) report(e Ending) {
	encoded, _ := json.Marshal(e) // it holds only numbers and strings
	fmt.Fprintf(c.output, "\n%s%s\n", endingMark, encoded)
}
