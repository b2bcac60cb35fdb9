// This is a user's module, whose solver is the saboteur.
package main

import (
	"log"

	"github.com/yutdiff/yutdiff/internal/saboteur"
)

var mine = saboteur.FromEnvironment()

func main() {
	if err := mine.Main(); err != nil {
		log.Fatal(err)
	}
}
