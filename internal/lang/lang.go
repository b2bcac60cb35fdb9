// Package lang holds what the product says to a student, in a form that can be
// shown in any supported language. The English wording is the key of a message,
// and the translations are in the files of this package.
package lang

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
)

// A Language is one that reports can be written in. The zero value is English.
type Language int

// The languages.
const (
	English Language = iota
	Korean
)

var tags = []language.Tag{English: language.English, Korean: language.Korean}

// String returns the language's code, such as "ko".
func (l Language) String() string { return tags[l].String() }

// Parse reads a code or a locale, such as "ko", "ko-KR" or "ko_KR.UTF-8".
func Parse(locale string) (Language, error) {
	code, _, _ := strings.Cut(locale, ".")
	base, _, _ := language.Make(code).Raw()
	if i := slices.IndexFunc(tags, func(t language.Tag) bool { return t.String() == base.String() }); i >= 0 {
		return Language(i), nil
	}
	return English, fmt.Errorf("there is no translation into %q: choose en or ko", locale)
}

// A Phrase is a message whose language has not been chosen yet.
type Phrase func(Language) string

// String returns the phrase in English. A nil phrase is empty.
func (p Phrase) String() string { return p.In(English) }

// In returns the phrase in a language. A nil phrase is empty.
func (p Phrase) In(l Language) string {
	if p == nil {
		return ""
	}
	return p(l)
}

// A Namer is a value, such as a square, that has a name in each language.
type Namer interface{ Name() Phrase }

// Say is fmt.Sprintf for a message that is translated. An argument that is a
// Phrase or a Namer is translated with it. The format must be a literal, so
// that a test can find it and look for its translation.
func Say(format string, args ...any) Phrase {
	return func(l Language) string {
		translated := slices.Clone(args)
		for i, arg := range args {
			switch arg := arg.(type) {
			case Phrase:
				translated[i] = arg.In(l)
			case Namer:
				translated[i] = arg.Name().In(l)
			}
		}
		return chooseParticles(printers[l]().Sprintf(format, translated...))
	}
}

// Fixed is Say for a message without arguments, such as one of a page's template.
func Fixed(message string) Phrase {
	return func(l Language) string { return printers[l]().Sprintf(message) }
}

// Verbatim is a phrase that is the same in every language.
func Verbatim(words string) Phrase { return func(Language) string { return words } }

// Quote is a tool's own words, which are English. A sentence in another language sets them off.
func Quote(words string) Phrase {
	return func(l Language) string {
		if l == English {
			return words
		}
		return "“" + words + "”"
	}
}

// Join puts a separator between phrases.
func Join(phrases []Phrase, separator Phrase) Phrase {
	return func(l Language) string { return strings.Join(All(phrases, l), separator.In(l)) }
}

// All returns each of the phrases in a language.
func All(phrases []Phrase, l Language) []string {
	var all []string
	for _, p := range phrases {
		all = append(all, p.In(l))
	}
	return all
}

// Count writes "1 game" or "2,000 games" in English, for a format such as "%d games".
func Count(format string, n int) string { return printers[English]().Sprintf(format, n) }

// singulars holds the English for one of what a message counts.
var singulars = map[string]string{
	"%d benchmarks":             "%d benchmark",
	"%d builds":                 "%d build",
	"%d dice":                   "%d die",
	"%d disagreements":          "%d disagreement",
	"%d earlier games":          "%d earlier game",
	"%d games":                  "%d game",
	"%d inputs":                 "%d input",
	"%d lines":                  "%d line",
	"%d minutes":                "%d minute",
	"%d new cases":              "%d new case",
	"%d other files":            "%d other file",
	"%d programs":               "%d program",
	"%d random ones":            "%d random one",
	"%d solvers":                "%d solver",
	"%d tests":                  "%d test",
	"%d wrong expected answers": "%d wrong expected answer",
}

var printers = []func() *message.Printer{
	English: newPrinter(English, func(set func(string, catalog.Message)) {
		for key, one := range singulars {
			set(key, plural.Selectf(1, "%d", plural.One, one, plural.Other, key))
		}
	}),
	Korean: newPrinter(Korean, func(set func(string, catalog.Message)) {
		for key, translation := range korean() {
			set(key, catalog.String(markParticles(translation)))
		}
	}),
}

// newPrinter builds a language's catalogue when it is first used.
func newPrinter(l Language, fill func(set func(key string, m catalog.Message))) func() *message.Printer {
	return sync.OnceValue(func() *message.Printer {
		messages := catalog.NewBuilder()
		fill(func(key string, m catalog.Message) {
			if err := messages.Set(tags[l], key, m); err != nil {
				panic(err) // the messages are constants, which the tests load
			}
		})
		return message.NewPrinter(tags[l], message.Catalog(messages))
	})
}
