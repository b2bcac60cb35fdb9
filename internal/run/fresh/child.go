package fresh

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/yutdiff/yutdiff/internal/run/call"
)

// parentVariable holds the id of the process that sent a request. Since it must
// match, no variable that was inherited or left set can make a process a child.
const parentVariable = "YUTDIFF_FRESH"

// The lines that a child prints around each call.
const (
	callingMark = "yutdiff-calling"
	replyMark   = "yutdiff-reply "
)

// mostNamesakes bounds the replies of a test that comes to one solver again and again.
const mostNamesakes = 256

// A request asks a child to call one solver on some games.
type request struct {
	Solver     string
	Visit      int
	EveryVisit bool
	Games      [][]int
}

var (
	isChild = os.Getenv(parentVariable) == strconv.Itoa(os.Getppid())
	// These are kept because a test may replace them.
	stdin, stderr = os.Stdin, os.Stderr

	received = sync.OnceValue(func() (r request) {
		if err := json.NewDecoder(stdin).Decode(&r); err != nil {
			fmt.Fprintf(stderr, "%s is set, but standard input holds no request: %v\n", parentVariable, err)
			os.Exit(2)
		}
		return r
	})

	visitsMu sync.Mutex
	visits   = map[string]int{}
)

// IsChild reports whether this process exists only to answer a request. If so,
// the caller should offer its solvers to Serve, and do no other work.
func IsChild() bool { return isChild }

// Visit counts one more visit to a solver, and returns how many came before.
func Visit(solver string) int {
	visitsMu.Lock()
	defer visitsMu.Unlock()
	visits[solver]++
	return visits[solver] - 1
}

// serving keeps the replies of parallel subtests apart.
var serving sync.Mutex

// Serve answers the request and ends the process, if this is the solver that the
// request names. Otherwise it returns.
func Serve(solver string, solve call.Func, timeout time.Duration) {
	r := received()
	if solver != r.Solver {
		return
	}
	serving.Lock()
	visit := Visit(solver)
	if visit == r.Visit || r.EveryVisit {
		answer(r.Games, solve, timeout)
		if !r.EveryVisit || visit == mostNamesakes {
			os.Exit(0)
		}
	}
	serving.Unlock()
}

func answer(games [][]int, solve call.Func, timeout time.Duration) {
	for _, dice := range games {
		fmt.Fprintf(stderr, "\n%s\n", callingMark)
		reply := call.Each(context.Background(), solve, timeout, [][]int{dice})[0]
		encoded, _ := json.Marshal(reply) // it holds only numbers and strings
		fmt.Fprintf(stderr, "\n%s%s\n", replyMark, encoded)
		if _, hangs := errors.AsType[*call.Overrun](reply.Err); hangs {
			return
		}
	}
}
