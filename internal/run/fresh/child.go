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
	"sync"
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

// A request asks a child to play some games on one solver, or else to repeat that solver's own work.
type request struct {
	Solver string
	Test   string // empty for any
	Games  []game.Streak
	Work   work
}

// A work is how much of their usual work the harness's calls do in a child.
type work int

const (
	playOnly  work = iota // none
	shortWork             // all but sweeps
	allWork               // that, and the sweeps of the solver that is asked for
)

// ErrNotRun is what a check returns in a child in place of doing its work.
var ErrNotRun = errors.New("not checked: this process was started only to replay a failure")

// A child is this process, if another has started it.
type child struct {
	request
	wanted context.Context // ends when the parent closes standard input
	output *os.File        // kept because a test may replace os.Stderr

	mu     sync.Mutex // keeps the calls of two visits apart
	visits int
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
// a caller must begin with Play.
func IsChild() bool { return thisChild != nil }

func (s Site) isAskedFor() bool {
	return s.solver == thisChild.Solver && (s.isGuess || s.test == thisChild.Test)
}

// Play plays the games of the request, if that is for this site. It reports whether one has failed.
func (s Site) Play(solve call.Func, timeout time.Duration) (failed bool) {
	return s.isAskedFor() && thisChild.Games != nil && !thisChild.play(solve, timeout)
}

// OwnWork returns the context in which the caller is to do its own work, or else ErrNotRun.
func (s Site) OwnWork(isSweep bool) (context.Context, error) {
	isWanted := thisChild.Work >= shortWork
	if isSweep {
		isWanted = thisChild.Work == allWork && s.isAskedFor()
	}
	if !isWanted {
		return nil, ErrNotRun
	}
	return thisChild.wanted, nil
}

// Report tells the parent of a failure in the caller's own work, if it has asked for that.
func (s Site) Report(e Ending) {
	if s.isAskedFor() && thisChild.Games == nil {
		thisChild.report(e)
	}
}

// play reports whether every game was answered rightly.
func (c *child) play(solve call.Func, timeout time.Duration) bool {
	const mostVisits = 1024 // of a test that comes to one solver again and again
	c.mu.Lock()
	defer c.mu.Unlock()
	c.visits++
	if c.visits > mostVisits {
		return false
	}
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
