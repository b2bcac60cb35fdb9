package text

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decoder turns a file with a byte order mark into UTF-8, and leaves any other alone.
func Decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Decode reads text saved as UTF-8, as UTF-16 with a byte order mark, or as CP949, the Korean Windows default.
func Decode(saved []byte) string {
	// These decoders replace what they cannot read, and never fail.
	decoded, _, _ := transform.Bytes(Decoder(), saved)
	if !utf8.Valid(decoded) {
		decoded, _ = korean.EUCKR.NewDecoder().Bytes(decoded)
	}
	return string(decoded)
}

// CheckStart refuses text that begins as UTF-16 without a byte order mark does, and as no other text.
func CheckStart(decoded []byte) error {
	if bytes.IndexByte(decoded[:min(len(decoded), 2)], 0) >= 0 {
		return errors.New("it begins with a zero byte: if the file is UTF-16, save it with a byte order mark, or as UTF-8")
	}
	return nil
}
