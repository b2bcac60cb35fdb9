// Package fuzz holds the gopter properties and the native fuzz targets that
// cross-check the solvers. It is all tests:
//
//	go test ./fuzz                       # the properties, with a fixed seed
//	go test ./fuzz -seed 7               # with another
//	go test ./fuzz -fuzz '^FuzzAgree$'   # hunt for a disagreement
package fuzz
