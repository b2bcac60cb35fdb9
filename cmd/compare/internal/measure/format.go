package measure

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/cpuname"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/text"
)

// Format writes the samples in Go's benchmark format, exactly as go test writes
// the same benchmark, so that benchstat puts both in one table. It leaves out a
// series that is not AC, which benchstat could name a winner.
func Format(series []Series) ([]byte, error) {
	var file bytes.Buffer
	w := benchfmt.NewWriter(&file)
	taken := map[[2]string]bool{}
	for _, s := range series {
		if s.Verdict != verdict.AC {
			continue
		}
		name := cmp.Or(s.Benchmark, solverBenchmark+text.BenchmarkName(s.Name))
		for taken[[2]string{name, s.Revision}] {
			name += "_"
		}
		taken[[2]string{name, s.Revision}] = true
		if procs := runtime.GOMAXPROCS(0); procs > 1 {
			name += fmt.Sprint("-", procs)
		}
		result := benchfmt.Result{Config: s.config(), Name: []byte(strings.TrimPrefix(name, "Benchmark"))}
		for _, sample := range s.Samples {
			result.Iters, result.Values = sample.Games, sample.values()
			if err := w.Write(&result); err != nil {
				return nil, err
			}
		}
	}
	return file.Bytes(), nil
}

func (s Sample) values() []benchfmt.Value {
	if s.Reported != nil {
		return s.Reported.Values
	}
	values := []benchfmt.Value{{Value: float64(s.Elapsed.Nanoseconds()) / float64(s.Games), Unit: "ns/op"}}
	if s.Peak > 0 {
		values = append(values, benchfmt.Value{Value: s.peak(), Unit: "peak-B"})
	}
	return values
}

func (s Series) config() (config []benchfmt.Config) {
	add := func(key, value string) {
		if value != "" {
			config = append(config, benchfmt.Config{Key: key, Value: []byte(value), File: true})
		}
	}
	add("goos", runtime.GOOS)
	add("goarch", runtime.GOARCH)
	add("pkg", cmp.Or(s.Package, ownModule+"/bench"))
	add("cpu", cpuname.Name())
	add("rev", s.Revision)
	return config
}
