package solvertest

import (
	"cmp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Seeds reads a list such as 7,100-200.
func Seeds(t *testing.T, list string) (seeds []uint64) {
	t.Helper()
	for span := range strings.SplitSeq(list, ",") {
		from, to, _ := strings.Cut(span, "-")
		first, err := strconv.ParseUint(from, 10, 63)
		require.NoError(t, err)
		last, err := strconv.ParseUint(cmp.Or(to, from), 10, 63)
		require.NoError(t, err)
		require.LessOrEqual(t, first, last)
		for seed := first; seed <= last; seed++ {
			seeds = append(seeds, seed)
		}
	}
	return seeds
}
