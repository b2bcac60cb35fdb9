// Package fuzz gives any solver a native fuzz target and a gopter generator:
//
//	func FuzzSolve(f *testing.F) { fuzz.Run(f, solver) }
//
//	prop.ForAll(holds, fuzz.Dice(1, 10))
//
// Its own tests use both on the built-in solvers:
//
//	go test ./fuzz                                  # the properties, with a fixed seed
//	go test ./fuzz -seed 7 -impl memo,bitmask       # with another, on two solvers
//	go test ./fuzz -fuzz '^FuzzAgree$'              # hunt for a disagreement
package fuzz
