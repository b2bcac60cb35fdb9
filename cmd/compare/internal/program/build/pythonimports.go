package build

import (
	"bytes"
	"context"
	_ "embed" // for modules.py
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
)

//go:embed modules.py
var listModules string

// pythonImports is what a script imports, directly or through its other files.
// Paths are from the script's folder.
type pythonImports struct {
	files   map[string]string // the user's, with their code
	shadows []string          // the user's files that have the name of a standard module, and are not used
	missing []string          // modules that are neither standard nor the user's
}

// The question to modules.py, and its answer.
type (
	modulesQuestion struct {
		Folder string            `json:"folder"`
		Files  map[string]string `json:"files"`
	}
	modulesAnswer struct{ Files, Shadows, Missing []string }
)

// askPython follows imports a step at a time, since the files that it finds must be decoded here.
func askPython(ctx context.Context, python, script, code string) (pythonImports, error) {
	script, err := filepath.Abs(script)
	if err != nil {
		return pythonImports{}, err
	}
	own := filepath.Base(script)
	question := modulesQuestion{filepath.Dir(script), map[string]string{own: code}}
	found := pythonImports{files: map[string]string{}}
	for {
		answer, err := question.ask(ctx, python)
		if err != nil {
			return pythonImports{}, fmt.Errorf("%s cannot list the imports of %s: %w", python, own, err)
		}
		asked := len(question.Files)
		for _, path := range answer.Files {
			if _, known := found.files[path]; known || len(found.files) == mostImports {
				continue
			}
			if imported, err := readSource(filepath.Join(question.Folder, path)); err == nil {
				found.files[path], question.Files[path] = imported, imported
			}
		}
		if len(question.Files) == asked {
			found.shadows = slices.DeleteFunc(distinct(answer.Shadows), func(path string) bool { return path == own })
			found.missing = distinct(answer.Missing)
			return found, nil
		}
	}
}

func (q modulesQuestion) ask(ctx context.Context, python string) (answer modulesAnswer, err error) {
	question, err := json.Marshal(q)
	if err != nil {
		return answer, err
	}
	cmd := exec.CommandContext(ctx, python, "-I", "-c", listModules)
	cmd.Stdin = bytes.NewReader(question)
	out, err := cmd.Output()
	if err != nil {
		return answer, err
	}
	err = json.Unmarshal(out, &answer)
	return answer, err
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }
