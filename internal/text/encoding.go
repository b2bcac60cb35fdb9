package text

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
)

// UTF16 returns the encoding of a file that begins with head, or nil if it is
// not UTF-16. A byte order mark stays in the text, as U+FEFF.
func UTF16(head []byte) encoding.Encoding {
	switch {
	case len(head) < 2:
		return nil
	case head[0] == 0xFF && head[1] == 0xFE, head[0] != 0 && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case head[0] == 0xFE && head[1] == 0xFF, head[0] == 0 && head[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// Decode reads text saved as UTF-8, UTF-16 or CP949, the Korean Windows
// default, and drops a byte order mark.
func Decode(saved []byte) string {
	from := UTF16(saved)
	if from == nil && !utf8.Valid(saved) {
		from = korean.EUCKR
	}
	if from != nil {
		if converted, err := from.NewDecoder().Bytes(saved); err == nil {
			saved = converted
		}
	}
	return strings.TrimPrefix(string(saved), "\ufeff")
}
