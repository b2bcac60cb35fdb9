package lang

import (
	"errors"
	"fmt"
)

type phraseError struct{ phrase Phrase }

func (e *phraseError) Error() string { return e.phrase.String() }
func (e *phraseError) Name() Phrase  { return e.phrase }

// Error returns an error that OfError can translate.
func Error(p Phrase) error { return &phraseError{p} }

// OfError returns the phrase of an error that has one, and otherwise the error's own words.
func OfError(err error) Phrase {
	var named interface {
		error
		Namer
	}
	if errors.As(err, &named) && named.Error() == err.Error() {
		return named.Name()
	}
	return Quote(fmt.Sprint(err))
}
