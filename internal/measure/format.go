package measure

import (
	"bytes"
	"fmt"
	"runtime"

	"github.com/klauspost/cpuid/v2"
	"golang.org/x/perf/benchfmt"

	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/text"
)

// Format writes the samples in Go's benchmark format, exactly as go test writes
// the repository's own benchmark of the same games, so that benchstat puts both
// in one table. It leaves out a series that is not AC, which benchstat could name a winner.
func Format(series []Series) ([]byte, error) {
	var file bytes.Buffer
	w := benchfmt.NewWriter(&file)
	taken := map[[2]string]bool{}
	for _, s := range series {
		if s.Verdict != program.AC {
			continue
		}
		name := text.BenchmarkName(s.Name)
		for taken[[2]string{name, s.Revision}] {
			name += "_"
		}
		taken[[2]string{name, s.Revision}] = true
		if procs := runtime.GOMAXPROCS(0); procs > 1 {
			name += fmt.Sprint("-", procs)
		}
		for _, sample := range s.Samples {
			values := []benchfmt.Value{{Value: float64(sample.Elapsed.Nanoseconds()) / float64(sample.Games), Unit: "ns/op"}}
			if sample.Peak > 0 {
				values = append(values, benchfmt.Value{Value: sample.peak(), Unit: "peak-B"})
			}
			result := &benchfmt.Result{Config: s.config(), Name: fmt.Appendf(nil, "Uniform/impl=%s", name), Iters: sample.Games, Values: values}
			if err := w.Write(result); err != nil {
				return nil, err
			}
		}
	}
	return file.Bytes(), nil
}

func (s Series) config() (config []benchfmt.Config) {
	for _, line := range [][2]string{
		{"goos", runtime.GOOS}, {"goarch", runtime.GOARCH}, {"pkg", "github.com/yutdiff/yutdiff/bench"}, {"cpu", cpuid.CPU.BrandName}, {"rev", s.Revision},
	} {
		if line[1] != "" {
			config = append(config, benchfmt.Config{Key: line[0], Value: []byte(line[1]), File: true})
		}
	}
	return config
}
