package sweep

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A Shard is one of Count consecutive, near-equal stretches of the inputs.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
}

// ParseShard reads "I/N".
func ParseShard(s string) (Shard, error) {
	index, count, _ := strings.Cut(s, "/")
	i, errI := strconv.Atoi(index)
	n, errN := strconv.Atoi(count)
	if shard := (Shard{i, n}); errI == nil && errN == nil && shard.valid() {
		return shard, nil
	}
	return Shard{}, fmt.Errorf("%q is not a shard: give I/N, with I from 1 to N and N at most %s", s, text.Number(game.NumInputs))
}

func (s Shard) valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= game.NumInputs }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

func (s Shard) boundary(index int) game.Input {
	return game.Input(int64(game.NumInputs) * int64(index) / int64(s.Count))
}

func (s Shard) first() game.Input { return s.boundary(s.Index - 1) }

// Size is the number of inputs in the shard.
func (s Shard) Size() int { return int(s.boundary(s.Index) - s.first()) }
