package call

import (
	"encoding/json"
	"errors"
	"time"
)

// wireReply is a Reply as it crosses between processes. At most one error is set.
type wireReply struct {
	Answer   int
	Elapsed  time.Duration
	Panic    *Panic   `json:",omitempty"`
	Exit     *Exit    `json:",omitempty"`
	Overrun  *Overrun `json:",omitempty"`
	Error    *string  `json:",omitempty"`
	TimedOut bool     `json:",omitempty"` // Error wraps ErrTimeout
}

// MarshalJSON keeps the kind of the error, and its words.
func (r Reply) MarshalJSON() ([]byte, error) {
	w := wireReply{Answer: r.Answer, Elapsed: r.Elapsed}
	isOurs := errors.As(r.Err, &w.Panic) || errors.As(r.Err, &w.Exit) || errors.As(r.Err, &w.Overrun)
	if r.Err != nil && !isOurs {
		w.Error = new(r.Err.Error())
		w.TimedOut = errors.Is(r.Err, ErrTimeout)
	}
	return json.Marshal(w)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (r *Reply) UnmarshalJSON(data []byte) error {
	var w wireReply
	if err := json.Unmarshal(data, &w); err != nil {
		return err
	}
	*r = Reply{Answer: w.Answer, Elapsed: w.Elapsed}
	switch {
	case w.Panic != nil:
		r.Err = w.Panic
	case w.Exit != nil:
		r.Err = w.Exit
	case w.Overrun != nil:
		r.Err = w.Overrun
	case w.Error != nil:
		r.Err = &remoteError{words: *w.Error, timedOut: w.TimedOut}
	}
	return nil
}

// A remoteError is an error that a solver returned in another process.
type remoteError struct {
	words    string
	timedOut bool
}

func (e *remoteError) Error() string        { return e.words }
func (e *remoteError) Is(target error) bool { return e.timedOut && target == ErrTimeout }
