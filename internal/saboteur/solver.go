//go:build unix

package saboteur

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/yutdiff/yutdiff/impls/bitmask"
	"github.com/yutdiff/yutdiff/internal/game"
)

// A Saboteur is the solver of one process. It is safe for concurrent use.
type Saboteur struct {
	plan      Plan
	log       *Log
	own       Memory
	hangsNext atomic.Bool
}

// FromEnvironment returns the saboteur of the plan in Variable, and panics if there is none.
func FromEnvironment() *Saboteur {
	s := new(Saboteur)
	err := json.Unmarshal([]byte(os.Getenv(Variable)), &s.plan)
	if err == nil {
		s.log, err = OpenLog(s.plan.Log)
	}
	if err == nil {
		err = s.log.signIn()
	}
	if err != nil {
		panic(err)
	}
	return s
}

// Solve is the saboteur as a Go function. After a wrong answer, it is the next call that hangs.
func (s *Saboteur) Solve(dice []int) (int, error) {
	if s.hangsNext.Swap(false) {
		hang()
	}
	if len(dice) < game.InputDice && s.IsForTenDice() {
		return do(s.plan.OnShortGames, dice)
	}
	deed := s.decide(dice)
	if deed == WrongThenHang {
		s.hangsNext.Store(true)
	}
	return do(deed, dice)
}

// IsForTenDice reports whether its user must leave MinDice unset, and not declare shorter games.
func (s *Saboteur) IsForTenDice() bool { return s.plan.OnShortGames != "" }

// decide logs a call, and returns its deed.
func (s *Saboteur) decide(dice []int) Deed {
	call, memory := s.own.Calls.Add(1), &s.own
	isFirst := call == 1
	overall := s.log.Calls.Add(1)
	if s.plan.AcrossRuns {
		call, memory = overall, &s.log.Memory
	}
	isGame := slices.Equal(dice, s.plan.Game)
	if isGame {
		memory.gameAt.CompareAndSwap(0, call)
	}

	deed := s.plan.deedOf(call, memory.gameAt.Load(), isGame)
	if !deed.IsHarmless() {
		s.log.Misdeeds.Add(1)
	}
	if deed == Hang {
		s.log.OnlyHangs.Add(1)
	}
	if isFirst && s.plan.Deed == SlowFirstCall {
		time.Sleep(100 * time.Millisecond)
	}
	return deed
}

func (p Plan) deedOf(call, gameAt int64, isGame bool) Deed {
	isAfterGame := gameAt > 0 && call > gameAt
	switch {
	case p.Deed.IsHarmless():
		return Nothing
	case p.When == OnGame && isGame,
		p.When == OnCall && call == p.Call,
		p.When == AfterGame && isAfterGame,
		p.When == WhileExplained && isAfterGame && call == gameAt+p.Call:
		return p.Deed
	case p.When == WhileExplained && isGame:
		return Wrong
	}
	return Nothing
}

// do does what is the same for a function and a program.
func do(deed Deed, dice []int) (int, error) {
	answer, err := bitmask.Solve(dice)
	switch deed {
	case Wrong, WrongThenHang:
		return answer + 1, err
	case Error:
		return 0, errors.New("sabotage")
	case Panic:
		panic("sabotage")
	case Crash:
		go panic("sabotage") // no caller can recover from this one
		hang()
	case ExitZero:
		os.Exit(0)
	case Hang:
		hang()
	}
	return answer, err
}

// hang outlasts every time limit. It does end, so that no fault of the product leaves a process for good.
func hang() {
	time.Sleep(5 * time.Minute)
	os.Exit(1)
}
