package diagnose

import (
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// commonest is the only fault of over half the wrong programs that people have
// published. This file holds all that follows from that.
const commonest = "finished-piece-passes"

// likelyBases returns the models on top of which a slow fault is worth trying.
func likelyBases() []model {
	withCommonest := faults.Where(func(f *faults.Fault) bool { return f.ID == commonest })
	return []model{newModel(nil), newModel(withCommonest)}
}

// A scrutiny says how hard an explanation is tested, beyond its trial.
type scrutiny struct {
	suiteInputs int  // how much of the suite the program is run on
	thorough    bool // rare rivals without a name and hidden second faults are looked for
}

func scrutinyOf(leader model) scrutiny {
	if leader.faults.String() == commonest {
		return scrutiny{suiteInputs: suite.NamedTier + 12}
	}
	return scrutiny{suiteInputs: fittedTier, thorough: true}
}
