package saboteur

// Variable is the environment variable that holds a Plan, as JSON.
const Variable = "SABOTEUR"

// A Plan says what the saboteur does, and when.
type Plan struct {
	Log  string // the path of the log
	Deed Deed
	When When
	Game []int
	Call int64

	// AcrossRuns makes all processes share one count of calls, and one memory of Game.
	AcrossRuns bool
	// Buffered makes the program hold its answers back until it ends.
	Buffered bool
	// OnShortGames, if set, makes it a solver for ten dice only, which does this on any
	// shorter game. That is no misdeed, and stays when it is mended.
	OnShortGames Deed
}

// IsOnceEver reports whether the deed cannot come again, even in a new process.
func (p Plan) IsOnceEver() bool {
	return p.AcrossRuns && (p.When == OnCall || p.When == WhileExplained)
}

// A Deed is what the saboteur does in place of answering rightly.
type Deed string

// The deeds.
const (
	Nothing       Deed = "nothing"
	SlowFirstCall Deed = "a slow first call"
	Wrong         Deed = "a wrong answer"
	Error         Deed = "an error"
	Panic         Deed = "a panic"
	Crash         Deed = "a crash"
	ExitZero      Deed = "exit 0"
	Hang          Deed = "a hang"
	WrongThenHang Deed = "a wrong answer and then a hang"
	NoLine        Deed = "no line"
	TwoLines      Deed = "two lines"
)

// IsHarmless reports whether a solver that does the deed is still right.
func (d Deed) IsHarmless() bool { return d == Nothing || d == SlowFirstCall }

// A When says on which calls the deed is done.
type When string

// The occasions.
const (
	OnGame    When = "on the game"
	OnCall    When = "on the call"
	AfterGame When = "on every call after the game"
	// WhileExplained answers the game wrongly, and does the deed Call calls later.
	WhileExplained When = "while a wrong answer to the game is explained"
)
