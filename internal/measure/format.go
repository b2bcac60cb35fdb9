package measure

import (
	"bytes"
	"fmt"
	"regexp"
	"runtime"

	"golang.org/x/perf/benchfmt"
)

// Format writes the samples in Go's benchmark format, under the name that the
// repository's own benchmark of the same games has.
func Format(series []Series) ([]byte, error) {
	var file bytes.Buffer
	w := benchfmt.NewWriter(&file)
	config := []benchfmt.Config{
		{Key: "goos", Value: []byte(runtime.GOOS), File: true},
		{Key: "goarch", Value: []byte(runtime.GOARCH), File: true},
	}
	taken := map[string]bool{}
	for _, s := range series {
		name := unsafeInName.ReplaceAllString(s.Name, "_")
		for taken[name] {
			name += "_"
		}
		taken[name] = true
		for _, sample := range s.Samples {
			values := []benchfmt.Value{{Value: float64(sample.Elapsed.Nanoseconds()) / float64(sample.Games), Unit: "ns/op"}}
			if sample.Peak > 0 {
				values = append(values, benchfmt.Value{Value: sample.peak(), Unit: "peak-B"})
			}
			result := &benchfmt.Result{Config: config, Name: fmt.Appendf(nil, "Uniform/impl=%s", name), Iters: sample.Games, Values: values}
			if err := w.Write(result); err != nil {
				return nil, err
			}
		}
	}
	return file.Bytes(), nil
}

// In a name, benchstat takes a space as its end, a slash as a new part, and a
// final "-1" as GOMAXPROCS.
var unsafeInName = regexp.MustCompile(`[^\p{L}\p{N}._]+`)
