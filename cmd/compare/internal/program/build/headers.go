package build

import (
	"fmt"
	"path/filepath"
	"strings"
)

// standardHeaders is what GCC's bits/stdc++.h includes and a solution might use. Apple's compiler lacks that file.
const standardHeaders = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono cinttypes climits clocale " +
	"cmath compare complex concepts condition_variable csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype " +
	"deque exception forward_list fstream functional future initializer_list iomanip ios iostream istream iterator limits list locale map " +
	"memory mutex new numbers numeric optional ostream queue random ranges ratio regex set span sstream stack stdexcept streambuf string " +
	"string_view thread tuple type_traits typeinfo unordered_map unordered_set utility valarray variant vector"

func (b *builder) fallbackDir() string { return filepath.Join(b.Dir(), "fallback") }

func (b *builder) writeFallbackHeaders() error {
	var all strings.Builder
	for header := range strings.FieldsSeq(standardHeaders) {
		fmt.Fprintf(&all, "#if __has_include(<%s>)\n#include <%[1]s>\n#endif\n", header)
	}
	for name, contents := range map[string]string{"pch.h": "", "stdafx.h": "", "bits/stdc++.h": all.String()} {
		if err := WriteUnder(b.fallbackDir(), name, contents); err != nil {
			return err
		}
	}
	return nil
}
