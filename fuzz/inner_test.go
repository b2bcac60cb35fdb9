package fuzz_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// fuzz.Run fails its test, so it is tested from outside: this binary is run
// again, and innerVariable gives FuzzInner its solvers.
const innerVariable = "FUZZ_TEST_SOLVERS"

// unreachableVariable, if set, keeps fresh processes from the solvers.
const unreachableVariable = "FUZZ_TEST_UNREACHABLE"

// goFailsVariable, if set, makes the target fail as the fuzzing ends, as Go's false deadline does.
const goFailsVariable = "FUZZ_TEST_GO_FAILS"

func FuzzInner(f *testing.F) {
	solvers, chosen := innerSolvers[os.Getenv(innerVariable)]
	if !chosen {
		f.Skip("other tests run this one")
	}
	if fresh.IsChild() && os.Getenv(unreachableVariable) != "" {
		f.Skip("a fresh process must not come to the solver")
	}
	if os.Getenv(goFailsVariable) != "" && !fresh.IsFuzzWorker() && !fresh.IsChild() {
		interrupted := make(chan os.Signal, 1)
		signal.Notify(interrupted, os.Interrupt)
		go func() {
			<-interrupted
			f.Fail()
		}()
	}
	fuzz.Run(f, solvers...)
}

var innerSolvers = map[string][]harness.Solver{
	"none":             nil,
	"too long":         {talking("s", 91, 0)},
	"lengths":          {talking("ten", 0, 0), talking("long", 13, 20), talking("short", 0, 3), talking("ninety", 90, 0)},
	"declared":         {talking("ten", 0, 0), talking("at_least_ten", 10, 0), talking("short", 2, 5), talking("long", 20, 22)},
	"after 550 calls":  {faulty(10, 10, afterCalls(550), answerZero)},
	"always":           {faulty(10, 10, always, answerZero), talking("right", 10, 10)},
	"slow and wrong":   {faulty(10, 10, always, func() { time.Sleep(time.Second) })},
	"ten only":         {readingTenDice(isRare)},
	"ten only, mended": {readingTenDice(never)},
	"ten only and any": {readingTenDice(never), talking("any", 1, 0)},
	"pulls":            {faulty(10, 10, isRare, pullFiles)},
	"twins":            {talking("a", 10, 10), talking("b", 0, 10)},
	"ten":              {talking("ten", 10, 0)},
	"13 to 14":         {talking("long", 13, 14)},
	"short":            {faulty(1, 3, func(dice []int) bool { return slices.Contains(dice, 3) }, answerZero)},
	"last of 14":       {faulty(13, 14, endsAsItBegins, answerZero)},
	"last of 20":       {faulty(20, 20, endsAsItBegins, answerZero)},
	"once":             {faulty(10, 10, onCallOfAWorker(500, true), answerZero)},
	"stateful":         {faulty(10, 10, afterARareGame(), answerZero)},
	"exits":            {faulty(10, 10, isRare, func() { log.Fatal("no way out") })},
	"goroutine":        {faulty(10, 10, isRare, panicElsewhere)},
	"hangs":            {faulty(10, 10, onCallOfAWorker(100, false), func() { time.Sleep(time.Hour) })},
	"exits once":       {faulty(10, 10, onCallOfAWorker(100, true), func() { log.Fatal("no way out") })},
	"fast and slow":    {counting("fast", 0), counting("slow", 50*time.Millisecond)},
	"rare":             {faulty(10, 10, isRare, answerZero)},
	"first call":       {faulty(10, 10, onCallOfAWorker(1, true), answerZero)},
	"ends explaining":  {faulty(10, 10, isRare, exitInTheCoordinator)},
	"late hang":        {atTheEnd(func() int { return 0 })},
	"late wrong":       {atTheEnd(func() int { return 1 })},
	"late slow":        {atTheEnd(func() int { time.Sleep(300 * time.Millisecond); return 0 })},
	"late stateful":    {hangsOnItsSecondRareGame()},
	"recurses":         {faulty(10, 10, isRare, func() { fmt.Println(recurse(0)) })},
	"own limit":        {withTimeout(faulty(10, 10, always, func() { time.Sleep(time.Hour) }), 50*time.Millisecond)},
	"no limit":         {withTimeout(faulty(10, 10, always, func() { time.Sleep(time.Hour) }), -1)},
	"default limit":    {faulty(10, 10, always, func() { time.Sleep(time.Hour) })},
}

// talking is a right solver that prints each game.
func talking(name string, minDice, maxDice int) harness.Solver {
	return harness.Solver{Name: name, MinDice: minDice, MaxDice: maxDice, Solve: func(dice []int) (int, error) {
		fmt.Printf("%s got %s\n", name, cases.Format(dice))
		return memo.Solve(dice)
	}}
}

// counting is a right solver that makes a file longer by a byte for each game that a
// worker gives it after the seeds. Those games take some time.
func counting(name string, delay time.Duration) harness.Solver {
	calls := 0
	return harness.Solver{Name: name, Solve: func(dice []int) (int, error) {
		calls++
		if fresh.IsFuzzWorker() && calls > suite.NamedTier {
			time.Sleep(delay)
			if err := os.Truncate(name, int64(calls-suite.NamedTier)); err != nil {
				return 0, err
			}
		}
		return memo.Solve(dice)
	}}
}

// faulty is a right solver, except that on some games it misbehaves and then answers 0.
func faulty(minDice, maxDice int, when func(dice []int) bool, misbehave func()) harness.Solver {
	return harness.Solver{Name: "s", MinDice: minDice, MaxDice: maxDice, Solve: func(dice []int) (int, error) {
		if when(dice) {
			misbehave()
			return 0, nil
		}
		return memo.Solve(dice)
	}}
}

// atTheEnd is a solver that, on a rare game, ends the fuzzing as Ctrl-C would and
// never answers its worker. In any other process it adds what slip returns to that answer.
func atTheEnd(slip func() int) harness.Solver {
	return harness.Solver{Name: "s", Solve: func(dice []int) (int, error) {
		answer, err := memo.Solve(dice)
		if !isRare(dice) {
			return answer, err
		}
		if !fresh.IsFuzzWorker() {
			return answer + slip(), err
		}
		coordinator, err := os.FindProcess(os.Getppid())
		if err != nil {
			return 0, err
		}
		err = coordinator.Signal(os.Interrupt)
		time.Sleep(time.Hour)
		return 0, err
	}}
}

// hangsOnItsSecondRareGame is slow on a rare game alone. The second ends the fuzzing, and never ends itself.
func hangsOnItsSecondRareGame() harness.Solver {
	met := 0
	ending := atTheEnd(func() int { time.Sleep(time.Hour); return 0 })
	return withTimeout(harness.Solver{Name: "s", Solve: func(dice []int) (int, error) {
		if isRare(dice) {
			met++
			time.Sleep(250 * time.Millisecond)
		}
		if met > 1 {
			return ending.Solve(dice)
		}
		return memo.Solve(dice)
	}}, 3*time.Second)
}

func recurse(depth int) int {
	if depth < 0 {
		return 0
	}
	return recurse(depth+1) + 1
}

func exitInTheCoordinator() {
	if !fresh.IsFuzzWorker() && !fresh.IsChild() {
		os.Exit(3)
	}
}

func withTimeout(s harness.Solver, timeout time.Duration) harness.Solver {
	s.Timeout = timeout
	return s
}

func always([]int) bool { return true }
func never([]int) bool  { return false }
func answerZero()       {}

// isRare holds of one game in 625, and of no seed.
func isRare(dice []int) bool { return slices.Equal(dice[:4], []int{3, 4, 3, 2}) }

func endsAsItBegins(dice []int) bool { return dice[0] == 3 && dice[1] == 2 && dice[len(dice)-1] == 3 }

// readingTenDice declares no MinDice, and panics in the same line on a short game and on some others.
func readingTenDice(when func([]int) bool) harness.Solver {
	return harness.Solver{Name: "s", MaxDice: 10, Solve: func(dice []int) (int, error) {
		last := 9
		if len(dice) == 10 && when(dice) {
			last = 10
		}
		_ = dice[last]
		return memo.Solve(dice)
	}}
}

const pulledFile = "go test fuzz v1\n[]byte(\"yutdiff games: 1234123412\")\n"

// pullFiles adds to the corpus while the fuzzer runs, as git pull would.
func pullFiles() {
	dir := filepath.Join("testdata", "fuzz", "FuzzInner")
	for i := 0; i < 20 && fresh.IsFuzzWorker(); i++ {
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, fmt.Sprint("pulled", i)), []byte(pulledFile), 0o600)); err != nil {
			panic(err)
		}
	}
}

func afterCalls(n int) func([]int) bool {
	calls := 0
	return func([]int) bool {
		calls++
		return calls > n
	}
}

func afterARareGame() func([]int) bool {
	met := false
	return func(dice []int) bool {
		before := met
		met = met || isRare(dice)
		return before
	}
}

// onCallOfAWorker holds from the nth call of a fuzz worker on, or only of that call.
func onCallOfAWorker(n int, only bool) func([]int) bool {
	calls := 0
	return func([]int) bool {
		calls++
		return fresh.IsFuzzWorker() && (calls == n || (calls > n && !only))
	}
}

func panicElsewhere() {
	var never sync.WaitGroup
	never.Add(1)
	go func() { panic("in a goroutine of its own") }()
	never.Wait()
}

// An inner is FuzzInner with some solvers, in a folder of its own.
type inner struct {
	t            *testing.T
	solvers, dir string
	env          []string
}

func newInner(t *testing.T, solvers string) inner {
	t.Helper()
	t.Parallel()
	return inner{t: t, solvers: solvers, dir: t.TempDir()}
}

// run is plain go test, unless flags say otherwise.
func (in inner) run(flags ...string) (output string, passed bool) {
	in.t.Helper()
	binary, err := os.Executable()
	require.NoError(in.t, err)
	// Under go test -cover, what the inner process runs counts as covered too.
	common := []string{"-test.run=FuzzInner", "-test.gocoverdir=" + fresh.TestFlag("gocoverdir")}
	cmd := exec.CommandContext(in.t.Context(), binary, append(common, flags...)...)
	cmd.Dir = in.dir
	cmd.Env = slices.Concat(os.Environ(), in.env, []string{innerVariable + "=" + in.solvers})
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

func (in inner) passes(flags ...string) string {
	in.t.Helper()
	output, passed := in.run(flags...)
	require.True(in.t, passed, output)
	return output
}

func (in inner) fails(flags ...string) string {
	in.t.Helper()
	output, passed := in.run(flags...)
	require.False(in.t, passed, output)
	return output
}

// takeReplay sets the games of a printed replay, and returns the flags that select its test.
func (in *inner) takeReplay(output string) []string {
	in.t.Helper()
	replay := regexp.MustCompile(`to reproduce: .*(YUTDIFF_DICE=)'?([\d x/]+).* -run '?([^' ]+)`).FindStringSubmatch(output)
	require.NotNil(in.t, replay, output)
	in.env = []string{replay[1] + replay[2]}
	return []string{"-test.run=" + replay[3]}
}

func fuzzFor(limit string) []string {
	return []string{"-test.run=^$", "-test.fuzz=^FuzzInner$", "-test.fuzztime=" + limit, "-test.fuzzcachedir=cache", "-test.parallel=1"}
}

func (in inner) corpusDir() string { return filepath.Join(in.dir, "testdata", "fuzz", "FuzzInner") }

// store adds a corpus file that holds some bytes.
func (in inner) store(data string) {
	in.t.Helper()
	require.NoError(in.t, os.MkdirAll(in.corpusDir(), 0o700))
	file := fmt.Sprintf("go test fuzz v1\n[]byte(%q)\n", data)
	require.NoError(in.t, os.WriteFile(filepath.Join(in.corpusDir(), "stored"), []byte(file), 0o600))
}

// saved returns the games of the one corpus file, as compare -f reads them.
func (in inner) saved() (games [][]int) {
	in.t.Helper()
	files, err := filepath.Glob(filepath.Join(in.corpusDir(), "*"))
	require.NoError(in.t, err)
	require.Len(in.t, files, 1)
	read, err := cases.ReadFile(in.t.Context(), files[0], func(note string) { in.t.Error(note) })
	require.NoError(in.t, err)
	for _, c := range read {
		games = append(games, c.Dice)
	}
	return games
}

// gamesGot returns the games that a talking solver has printed.
func gamesGot(t *testing.T, name, output string) (games [][]int) {
	t.Helper()
	for _, line := range regexp.MustCompile(`(?m)^`+name+` got (.*)$`).FindAllStringSubmatch(output, -1) {
		c, err := cases.ParseLine(line[1])
		require.NoError(t, err)
		games = append(games, c.Dice)
	}
	return games
}
