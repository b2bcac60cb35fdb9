//go:build long && unix

package harness_test

import "testing"

func TestLongWhatAProofOfVersionsReports(t *testing.T) {
	assertVersionsFail(t, map[string]string{
		"two proofs":           `(?s)right on 9,765,625 of all .*` + inner + `/\^new_one\$' `,
		"16 bits":              `(?s)wraps at 65,536.*DICE='[1-5 ]{19} / [1-5 ]{19} x65535 / [1-5 ]{19}' `,
		"16 bits without zero": `wraps at 65,536`,
		"far back":             `fails on call 1,500,000.\s+to reproduce: .*go test .*` + inner + `/\^s\$' `,
	})
}
