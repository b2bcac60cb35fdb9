package text

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decoder turns a file that begins with head into UTF-8, if it has a byte order
// mark or is UTF-16 without one. It leaves any other file alone.
func Decoder(head []byte) transform.Transformer {
	var unmarked transform.Transformer = transform.Nop
	switch {
	case len(head) < 2:
	case head[0] != 0 && head[1] == 0:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case head[0] == 0 && head[1] != 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return unicode.BOMOverride(unmarked)
}

// Decode reads text saved as UTF-8, UTF-16 or CP949, the Korean Windows default.
func Decode(saved []byte) string {
	// These decoders replace what they cannot read, and never fail.
	decoded, _, _ := transform.Bytes(Decoder(saved), saved)
	if !utf8.Valid(decoded) {
		decoded, _ = korean.EUCKR.NewDecoder().Bytes(decoded)
	}
	return string(decoded)
}
