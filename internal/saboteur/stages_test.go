//go:build unix

package saboteur

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// A form is how a stage calls the saboteur.
type form int

const (
	asFunction  form = iota
	runPerGame       // a program that is started for each game
	runPerBatch      // a program that gets many games in one run
)

// A stage is one way in which a user gets a verdict.
type stage struct {
	name   string
	form   form
	setUp  string         // a script that runs once, before the first verdict
	script string         // its exit status is the verdict
	games  [][]int        // some that it gives to every solver
	count  *regexp.Regexp // finds how many games a pass claims, if it says
	// calls is how many it makes to a right solver. It is written down, so that a seed draws the same on any machine.
	calls int64

	isPaced    bool // the machine's speed decides how many calls it makes, so calls is only a usual number
	isPlain    bool // it starts no process to try a failure
	keepsState bool // in the folder $STATE
	repeats    bool // the user runs it a second time before mending anything
}

const (
	goTest = `"$TESTS" -test.v -test.paniconexit0 -test.timeout 10m `
	check  = `compare check --time 0 --explain-time 2s --time-limit "$LIMIT" -j "$JOBS" `
	sweep  = `compare sweep --time-limit "$LIMIT" -j "$JOBS" `
)

// gate compares the saboteur with an honest revision. Its margin is so wide that only a failure counts.
const gate = `compare bench --against HEAD --rounds 6 --turn 1ms --fail-if-slower 100000%`

const commitHonest = `
	cp main_test.go sabotaged
	sed 's/isSabotaged = true/isSabotaged = false/' sabotaged >main_test.go
	git init -q && git add main.go main_test.go go.mod go.work
	git -c user.name=test -c user.email=test@example.com commit -qm honest
	mv sabotaged main_test.go`

var (
	named = suite.Games()[:suite.NamedTier]
	// The properties often draw these.
	skewed     = [][]int{slices.Repeat([]int{1}, game.InputDice), slices.Repeat([]int{5}, game.InputDice)}
	rightOn    = regexp.MustCompile(`right on ([\d,]+)`)
	checked    = regexp.MustCompile(`checked ([\d,]+)`)
	runNow     = regexp.MustCompile(`Run now: ([\d,]+)`)
	answered   = regexp.MustCompile(`saboteur answered ([\d,]+)`)
	iterations = regexp.MustCompile(`impl=saboteur\S*\s+(\d+)\s`)
	accepted   = regexp.MustCompile(`([\d,]+) inputs passed`)
)

// batchInputs is how many inputs a sweep with --batch has left to run.
const batchInputs = 3000

var stages = append([]stage{
	{name: "Test", calls: 2205, script: goTest + "-test.run ^TestTest$", games: suite.Games(), count: rightOn},
	{name: "Sweep.Test", calls: 3199, script: goTest + "-test.run ^TestShard$", games: gamesOf(game.Shard{Index: 7, Count: 10_000}), count: rightOn},
	{name: "TestProperties", calls: 1191, script: goTest + "-test.run ^TestProperties$", games: skewed, count: rightOn},
	{name: "fuzz.Run on its seeds", calls: 24, script: goTest + "-test.run ^FuzzSolve$", games: named, count: answered},
	{name: "fuzz.Run", calls: 500, isPaced: true, script: goTest + `-test.run NONE -test.fuzz ^FuzzSolve$ -test.fuzztime 40x -test.parallel "$JOBS" -test.fuzzcachedir cache`, games: named, count: answered},
	{name: "bench.Run", calls: 5025, script: goTest + `-test.run NONE -test.bench . -test.benchtime 5000x -test.count "$JOBS"`, games: named, count: iterations},
	{name: "TestSolver", calls: 2205, script: goTest + "-test.run ^TestTestSolver$", games: suite.Games(), isPlain: true},
	{name: "Check", calls: 24, script: goTest + "-test.run ^TestCheck$", games: named, isPlain: true},
	{name: "Sweep.Run", calls: 3199, script: goTest + "-test.run ^TestSweepRun$", games: named, count: checked, isPlain: true},
	{name: "the gate", calls: 4000, isPaced: true, setUp: commitHonest, script: gate, games: named},

	{name: "check of a file", calls: 24, form: runPerGame, script: check + "study/solution.c", games: named, count: accepted},
	{name: "check of a folder", calls: 30, form: runPerGame, script: check + "study", games: named, count: accepted},
	{name: "bench", calls: 48, form: runPerGame, script: `compare bench --rounds 6 --time-limit "$LIMIT" -- saboteur`, games: named},
}, append(sweeps("sweep", runPerGame, 12), sweeps("sweep --batch", runPerBatch, batchInputs)...)...)

// sweeps returns stages that each have about so many inputs left to run.
func sweeps(name string, f form, inputs int) []stage {
	const retimings = 18 // of the slowest inputs, which a batch does not know
	command, calls, sampled := sweep, int64(inputs+retimings), int64(100)
	if f == runPerBatch {
		command, calls, sampled = sweep+"--batch ", int64(inputs), 100_000
	}
	small := game.Shard{Index: 700, Count: game.NumInputs / inputs}
	ofSmall := command + "--shard " + small.String()
	return []stage{
		{name: name, form: f, calls: calls, script: ofSmall + ` -- saboteur`, games: gamesOf(small), count: checked},
		{
			name: name + ", run again", form: f, calls: calls, games: gamesOf(small), count: runNow, keepsState: true, repeats: true,
			script: ofSmall + ` --state "$STATE" $ANY_BUILD -- saboteur $ARGUMENT`,
		},
		{
			name: name + ", resumed", form: f, calls: calls, games: gamesOf(small), count: runNow, keepsState: true,
			setUp: saved(small, inputs/2), script: ofSmall + ` --state "$STATE" --any-build -- saboteur`,
		},
		{
			name: name + ", merged", form: f, calls: calls + sampled, isPaced: true, games: lastGames(inputs), count: runNow, keepsState: true,
			setUp:  saved(game.Shard{Index: 1, Count: 2}, 0) + saved(game.Shard{Index: 2, Count: 2}, inputs),
			script: command + `--shard 2/2 --state "$STATE" --any-build -- saboteur` + "\n" + `compare sweep --merge --state "$STATE"`,
		},
	}
}

// saved returns the lines of a script that write the state of another build, with so many inputs left.
func saved(shard game.Shard, left int) string {
	state := fmt.Sprintf(`{"solver":"saboteur","build":"earlier","shard":{"index":%d,"count":%d},"checked":%d}`, shard.Index, shard.Count, shard.Size()-left)
	file := fmt.Sprintf(`{"version":1,"sha256":"%x","state":%s}`, sha256.Sum256([]byte(state)), state)
	return fmt.Sprintf("mkdir -p $STATE\necho '%s' >$STATE/shard-%d-of-%d.json\n", file, shard.Index, shard.Count)
}

func gamesOf(shard game.Shard) [][]int { return gamesFrom(shard.First(), shard.Size()) }

func lastGames(n int) [][]int { return gamesFrom(game.Input(game.NumInputs-n), n) }

func gamesFrom(first game.Input, n int) (games [][]int) {
	for in := range game.Input(n) {
		games = append(games, (first + in).Dice())
	}
	return games
}
