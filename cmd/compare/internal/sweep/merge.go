package sweep

import (
	"fmt"
	"slices"
)

// Merged is what the shards of one sweep say together.
type Merged struct {
	Solver string
	Shards int
	Builds int // how many took part
	// Unverified is set if the shards may have run different programs under one build.
	Unverified bool
	Tally
	Missing    []Span // shards with no state
	Unfinished []Span
}

// A Span is a run of shard numbers, both ends included.
type Span struct{ From, To int }

// Complete reports whether every input has been checked.
func (m Merged) Complete() bool { return len(m.Missing) == 0 && len(m.Unfinished) == 0 }

// Merge adds up the states in a folder. It needs no solver, so it reads the
// state of any build. anyBuild lets it add up builds that never met. A failure is reported whatever the builds.
func Merge(dir string, anyBuild bool) (Merged, error) {
	states, err := loadAll(dir)
	if err != nil {
		return Merged{}, err
	}
	if len(states) == 0 {
		return Merged{}, fmt.Errorf("%s holds no sweep state", dir)
	}
	latest := slices.MaxFunc(states, func(a, b State) int { return len(a.OtherBuilds) - len(b.OtherBuilds) })
	if err := sameSweep(dir, states, latest, anyBuild); err != nil {
		return Merged{}, err
	}
	slices.SortFunc(states, func(a, b State) int { return a.Shard.Index - b.Shard.Index })

	m := Merged{Solver: states[0].Solver, Shards: states[0].Shard.Count, Builds: len(buildsOf(states))}
	next := 1
	for _, s := range states {
		m.add(s.Tally)
		m.Unverified = m.Unverified || (!s.BuildKnown && len(states) > 1)
		m.Missing = extend(m.Missing, Span{next, s.Shard.Index - 1})
		if !s.Done() {
			m.Unfinished = extend(m.Unfinished, Span{s.Shard.Index, s.Shard.Index})
		}
		next = s.Shard.Index + 1
	}
	m.Missing = extend(m.Missing, Span{next, m.Shards})
	return m, nil
}

// extend adds a span, unless it is empty, and joins it to the last if they touch.
func extend(spans []Span, s Span) []Span {
	if s.From > s.To {
		return spans
	}
	last := len(spans) - 1
	if last >= 0 && spans[last].To+1 == s.From {
		spans[last].To = s.To
		return spans
	}
	return append(spans, s)
}
