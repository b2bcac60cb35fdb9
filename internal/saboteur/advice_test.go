//go:build unix

package saboteur

import (
	"strings"

	"github.com/stretchr/testify/require"
)

// runAsAdvised runs a script, and runs it again after doing whatever its messages advise.
func (u *user) runAsAdvised(script string) outcome {
	u.t.Helper()
	const mostAdvice = 3
	last := u.run(script)
	all := last
	for range mostAdvice {
		if last.status == 0 || !u.takeAdvice(last.report) {
			break
		}
		last = u.run(script)
		all = all.then(last)
	}
	return all
}

// takeAdvice reports whether there was any to take.
func (u *user) takeAdvice(report string) bool {
	u.t.Helper()
	switch {
	case strings.Contains(report, "--any-build"):
		u.allowAnyBuild()
	case strings.Contains(report, "begin again in another folder") && u.isMended:
		u.env = append(u.env, "STATE=another")
		setUp := u.run(u.setUp)
		require.Zero(u.t, setUp.status, setUp.report)
	default:
		return false
	}
	return true
}

func (u *user) allowAnyBuild() { u.env = append(u.env, "ANY_BUILD=--any-build") }
