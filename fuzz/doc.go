// Package fuzz gives any solver gopter properties, a native fuzz target and a gopter generator:
//
//	func TestProperties(t *testing.T) { fuzz.TestProperties(t, solver) }
//	func FuzzSolve(f *testing.F)      { fuzz.Run(f, solver) }
//
//	prop.ForAll(holds, fuzz.Dice(1, 10))
//
// Its own tests use them on the built-in solvers:
//
//	go test ./fuzz                                  # the properties, with a fixed seed
//	go test ./fuzz -seed 7 -impl memo,bitmask       # with another, on two solvers
//	go test ./fuzz -run '^$' -fuzz '^FuzzAgree$'    # hunt for a disagreement
package fuzz
