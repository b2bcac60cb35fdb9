//go:build unix

package saboteur

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

// Main is the saboteur as a program, which answers each line of its input.
func (s *Saboteur) Main() error {
	out := bufio.NewWriter(os.Stdout)
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		dice := diceOf(lines.Text())
		deed := s.decide(dice)
		answer, err := do(deed, dice)
		if err != nil {
			return err
		}
		if deed != NoLine {
			fmt.Fprintln(out, answer)
		}
		if deed == TwoLines {
			fmt.Fprintln(out, answer)
		}
		// Even a wrong answer that is buffered must get out, or nobody could be blamed for missing it.
		if !s.plan.Buffered || !deed.IsHarmless() {
			if err := out.Flush(); err != nil {
				return err
			}
		}
		if deed == WrongThenHang {
			hang()
		}
	}
	return out.Flush()
}

func diceOf(line string) (dice []int) {
	for word := range strings.FieldsSeq(line) {
		dice = append(dice, int(word[0]-'0'))
	}
	return dice
}
