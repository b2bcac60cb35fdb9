//go:build long && linux

package main

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// promised.json has what a release gave for some commands: the exit status, and the
// words that it offers for completion or the fields of its JSON. Only add to it.
func TestLongReleasedCommandsFlagsAndFieldsAreStillThere(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "python3", "g++")
	file, err := os.ReadFile(filepath.Join("testdata", "promised.json"))
	require.NoError(t, err)
	var promises []struct {
		Run, Has string
		Status   int
	}
	require.NoError(t, json.Unmarshal(file, &promises))
	require.NotEmpty(t, promises)

	sh := newShell(t)
	sh.exits(0, `cp "$ROOT"/examples/*.* .`)
	for _, promise := range promises {
		var has []string
		for line := range strings.Lines(sh.exits(promise.Status, "set +e; exec 2>/dev/null; "+promise.Run)) {
			if json.Valid([]byte(line)) {
				has = append(has, fieldsOf("", []byte(line))...)
			} else {
				has = append(has, regexp.MustCompile(`^[\w-]+`).FindString(line))
			}
		}
		assert.Subset(t, has, strings.Fields(promise.Has), promise.Run)
	}
}

// fieldsOf lists the path and the kind of each value in some JSON, such as .play[].die:number.
func fieldsOf(path string, value json.RawMessage) (fields []string) {
	var object map[string]json.RawMessage
	var array []json.RawMessage
	switch {
	case json.Unmarshal(value, &object) == nil:
		for name, member := range object {
			fields = append(fields, fieldsOf(path+"."+name, member)...)
		}
	case json.Unmarshal(value, &array) == nil:
		for _, element := range array {
			fields = append(fields, fieldsOf(path+"[]", element)...)
		}
	}
	kinds := map[byte]string{'{': "object", '[': "array", '"': "string", 't': "boolean", 'f': "boolean", 'n': "null"}
	return append(fields, path+":"+cmp.Or(kinds[value[0]], "number"))
}
