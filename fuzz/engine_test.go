//go:build long

package fuzz

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func TestLongTheFuzzEngineFindsAPlantedBug(t *testing.T) {
	const id = "jump-4-by-2-to-start"
	require.Negative(t, solvertest.Faults(t, id)[0].FirstCatch(suite.Inputs()[:suite.NamedTier]), "the seeds must miss it, or the engine would have nothing to do")

	dir := t.TempDir()
	binary := filepath.Join(dir, "fuzz.test")
	built, err := exec.Command("go", "test", "-c", "-fuzz=^FuzzAgree$", "-o", binary).CombinedOutput()
	require.NoError(t, err, "%s", built)

	engine := exec.Command(binary, "-test.run=^$", "-test.fuzz=^FuzzAgree$", "-test.fuzztime=20000x", "-test.fuzzminimizetime=1x", "-test.fuzzcachedir=cache")
	engine.Dir, engine.Env = dir, append(os.Environ(), plantVariable+"="+id)
	out, err := engine.CombinedOutput()
	require.Error(t, err, "%s", out)
	assert.Regexp(t, `planted\(\[[1-5 ]+\]\) answered \d+, want \d+`, string(out))
	assert.Contains(t, string(out), "Failing input written to")
}
