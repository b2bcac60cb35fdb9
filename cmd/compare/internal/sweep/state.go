package sweep

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

// stateVersion is the format that is written. Every earlier one must stay readable.
const stateVersion = 1

// State is how far one shard has come. Work is done in order, so Checked alone
// says which inputs are behind it, and none can be lost or counted twice.
type State struct {
	Solver string `json:"solver"`
	Build  string `json:"build"`
	// OtherBuilds took part in the same sweep before Build did.
	OtherBuilds []string `json:"other_builds,omitempty"`
	// BuildKnown is whether Build covers all that ran. Older state does not say.
	BuildKnown bool       `json:"build_known,omitempty"`
	Shard      game.Shard `json:"shard"`
	// Batch is whether --batch was used. State of version 1 may not say.
	Batch *bool `json:"batch,omitempty"`
	Tally

	// Of Checked, how many were read from the folder, and how many of those were run again.
	Saved, Sampled int `json:"-"`
}

// Done reports whether the whole shard has been checked.
func (s State) Done() bool { return s.Checked == s.Shard.Size() }

// envelope is a state file. The digest is of the state's bytes as they stand there.
type envelope struct {
	Version int             `json:"version"`
	SHA256  string          `json:"sha256"`
	State   json.RawMessage `json:"state"`
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func fileName(s game.Shard) string { return fmt.Sprintf("shard-%d-of-%d.json", s.Index, s.Count) }

func (s State) pathIn(dir string) string { return filepath.Join(dir, fileName(s.Shard)) }

func (s State) save(dir string) error {
	state, err := json.Marshal(s)
	if err != nil {
		return err
	}
	file, err := json.Marshal(envelope{stateVersion, digest(state), state})
	if err != nil {
		return err
	}
	return safefile.Write(s.pathIn(dir), append(file, '\n'))
}

func load(path string) (State, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return State{}, err
	}
	damaged := fmt.Errorf("%s is damaged: delete it to sweep that shard again", path)
	var e envelope
	if json.Unmarshal(file, &e) != nil || e.Version < 1 {
		return State{}, damaged
	}
	if e.Version > stateVersion {
		return State{}, fmt.Errorf("%s has format version %d, and this compare reads up to %d: use a newer one", path, e.Version, stateVersion)
	}
	var s State
	if !e.matchesDigest() || json.Unmarshal(e.State, &s) != nil || !s.valid() {
		return State{}, damaged
	}
	if fileName(s.Shard) != filepath.Base(path) {
		return State{}, fmt.Errorf("%s holds shard %v: rename it to %s", path, s.Shard, fileName(s.Shard))
	}
	return s, nil
}

func (e envelope) matchesDigest() bool {
	var compact bytes.Buffer
	return json.Compact(&compact, e.State) == nil && e.SHA256 == digest(compact.Bytes())
}

func (s State) valid() bool {
	return s.Shard.Valid() && 0 <= s.Checked && s.Checked <= s.Shard.Size() && (s.Differ == 0 || s.Simplest != nil)
}

// loadAll reads the states in a folder.
func loadAll(dir string) ([]State, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var states []State
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "shard-") && filepath.Ext(entry.Name()) == ".json" {
			s, err := load(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			states = append(states, s)
		}
	}
	return states, nil
}

// buildsOf lists every build that took part in some states.
func buildsOf(states []State) (builds []string) {
	for _, s := range states {
		builds = append(builds, s.Build)
		builds = append(builds, s.OtherBuilds...)
	}
	slices.Sort(builds)
	return slices.Compact(builds)
}

// sameSweep refuses any state that is not of the same sweep as model. Another
// build is of the same sweep if any is accepted now, or if it was accepted when model's build joined.
// Where there is a failure, --any-build is no way on, so builds are left to the caller.
func sameSweep(dir string, states []State, model State, anyBuild bool) error {
	anyBuild = anyBuild || slices.ContainsFunc(states, State.Failed)
	ofModelsBuild := slices.DeleteFunc(slices.Clone(states), func(s State) bool { return s.Build != model.Build })
	joined := buildsOf(ofModelsBuild)
	for _, s := range states {
		path := s.pathIn(dir)
		switch {
		case s.Solver != model.Solver:
			return fmt.Errorf("%s belongs to the solver %s, not %s: keep each sweep in a folder of its own", path, s.Solver, model.Solver)
		case s.Shard.Count != model.Shard.Count:
			return fmt.Errorf("%s belongs to a split into %d, not %d: keep each sweep in a folder of its own", path, s.Shard.Count, model.Shard.Count)
		case s.Batch != nil && model.Batch != nil && *s.Batch != *model.Batch:
			with := map[bool]string{true: "with", false: "without"}[*s.Batch]
			return fmt.Errorf("%s belongs to a sweep %s --batch: keep each sweep in a folder of its own", path, with)
		case !slices.Contains(joined, s.Build) && !anyBuild:
			return fmt.Errorf("%s belongs to another build of %s (%.12s, not %.12s): %s", path, s.Solver, s.Build, model.Build, anyBuildAdvice)
		}
	}
	return nil
}
