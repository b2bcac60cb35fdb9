//go:build long && unix

package saboteur

import (
	"testing"
)

func TestLongVerdictsHoldAgainstTheSaboteur(t *testing.T) { trySeeds(t, "101-300") }
