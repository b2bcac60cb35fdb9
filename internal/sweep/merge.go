package sweep

import (
	"fmt"
	"slices"
)

// A Verdict is what the shards of one sweep say together.
type Verdict struct {
	Solver string
	Shards int
	Builds int // how many took part
	Tally
	Missing    []Span // shards with no state
	Unfinished []Span
}

// A Span is a run of shard numbers, both ends included.
type Span struct{ From, To int }

// Complete reports whether every input has been checked.
func (v Verdict) Complete() bool { return len(v.Missing) == 0 && len(v.Unfinished) == 0 }

// Merge adds up the states in a folder. It needs no solver, so it reads the
// state of any build. anyBuild lets it add up builds that never met.
func Merge(dir string, anyBuild bool) (Verdict, error) {
	states, err := loadAll(dir)
	if err != nil {
		return Verdict{}, err
	}
	if len(states) == 0 {
		return Verdict{}, fmt.Errorf("%s holds no sweep state", dir)
	}
	latest := slices.MaxFunc(states, func(a, b State) int { return len(a.OtherBuilds) - len(b.OtherBuilds) })
	if err := sameSweep(dir, states, latest, func(string) bool { return anyBuild }); err != nil {
		return Verdict{}, err
	}
	slices.SortFunc(states, func(a, b State) int { return a.Shard.Index - b.Shard.Index })

	v := Verdict{Solver: states[0].Solver, Shards: states[0].Shard.Count, Builds: len(buildsOf(states))}
	next := 1
	for _, s := range states {
		v.add(s.Tally)
		v.Missing = extend(v.Missing, Span{next, s.Shard.Index - 1})
		if !s.Done() {
			v.Unfinished = extend(v.Unfinished, Span{s.Shard.Index, s.Shard.Index})
		}
		next = s.Shard.Index + 1
	}
	v.Missing = extend(v.Missing, Span{next, v.Shards})
	return v, nil
}

func extend(spans []Span, s Span) []Span {
	switch last := len(spans) - 1; {
	case s.From > s.To:
		return spans
	case last >= 0 && spans[last].To+1 == s.From:
		spans[last].To = s.To
		return spans
	}
	return append(spans, s)
}
