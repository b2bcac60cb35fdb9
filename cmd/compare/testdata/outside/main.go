// This is a user's module with a solver of each kind that fails. As a program it
// takes the kind as its argument, and as a test from the variable KIND.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/yutdiff/yutdiff/impls/bitmask"
)

var most int

func solve(kind string, dice []int) int {
	answer, _ := bitmask.Solve(dice)
	switch kind {
	case "stateful":
		most = max(most, answer)
		return most
	case "racy": // a stand-in for a race that is lost now and then
		return answer + rand.IntN(100)/99
	}
	if dice[8] != 1 || dice[9] != 2 {
		return answer
	}
	switch kind {
	case "panicking":
		panic("planted")
	case "exiting":
		log.Fatal("planted")
	case "hanging":
		time.Sleep(time.Hour)
	}
	return answer + 1
}

func main() {
	in, dice := bufio.NewReader(os.Stdin), make([]int, 10)
	for {
		for i := range dice {
			if _, err := fmt.Fscan(in, &dice[i]); err != nil {
				return
			}
		}
		fmt.Println(solve(os.Args[1], dice))
	}
}
