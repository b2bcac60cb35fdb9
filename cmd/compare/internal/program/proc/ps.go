//go:build unix

package proc

import (
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// usageFromPS reads the usage of a process group. Its memory is that of the
// largest member, since ps cannot say what they share. If ps fails, the group
// seems asleep, and so is timed by the clock on the wall.
func usageFromPS(group int) (u usage) {
	out, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "state=", "-o", "rss=", "-o", "time=").Output()
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		if len(fields) != 4 || fields[0] != strconv.Itoa(group) {
			continue
		}
		kilobytes, _ := strconv.ParseInt(fields[2], 10, 64)
		var seconds float64
		for part := range strings.SplitSeq(fields[3], ":") { // hours, minutes and seconds, or the last two
			n, _ := strconv.ParseFloat(part, 64)
			seconds = 60*seconds + n
		}
		u.running = u.running || strings.ContainsAny(fields[1][:1], "RUD")
		u.memory, u.cpu = max(u.memory, kilobytes<<10), u.cpu+time.Duration(seconds*float64(time.Second))
	}
	return u
}
