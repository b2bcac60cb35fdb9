// Package bench holds the Go benchmarks of the solvers and the table. It is all
// tests; benchstat turns their output into statistics:
//
//	go test ./bench -run '^$' -bench '^BenchmarkSolve$' -count 10 > new.txt
//	go tool benchstat -col /impl new.txt
package bench
