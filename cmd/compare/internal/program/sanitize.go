package program

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/crash"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A Finding is an error that a sanitizer has reported.
type Finding struct {
	File    string // the user's, or empty if the report names no line of theirs
	Line    int
	Message string // the sanitizer's words
	Gravity Gravity

	namesCrash bool // the program crashed on this line, and Message gives the cause
}

// A Gravity says what a finding means for the program's answers.
type Gravity int

// The gravities, from the least.
const (
	Undefined     Gravity = iota // it is undefined, and yet most often does what its author meant
	Fatal                        // it can end the program
	OutsideObject                // it is an index or an access out of bounds, so any answer may be an accident
)

// Findings holds the gravest first.
type Findings []Finding

// Has reports whether any finding is at least so grave.
func (fs Findings) Has(g Gravity) bool { return len(fs) > 0 && fs[0].Gravity >= g }

// Sanitize runs a C or C++ program on some games under the address and undefined-behaviour
// sanitizers, until they find it outside an object. There are no findings if the compiler lacks them.
func (p *Program) Sanitize(ctx context.Context, games ...[]int) (found Findings) {
	for _, dice := range games {
		more, canGoOn := p.sanitize(ctx, p.usual(dice))
		// The sanitizers need more stack, so with too little of it they may overflow where the program does not.
		more = slices.DeleteFunc(more, func(f Finding) bool { return f.Message == stackOverflow && p.lacksStack() })
		if found = found.With(more); found.Has(OutsideObject) || !canGoOn {
			break
		}
	}
	return found
}

// With adds the findings that say something new.
func (fs Findings) With(more Findings) Findings {
	for _, f := range more {
		if i := slices.IndexFunc(fs, f.repeats); i < 0 {
			fs = append(fs, f)
		} else if f.Gravity > fs[i].Gravity {
			fs[i] = f
		}
	}
	slices.SortStableFunc(fs, func(a, b Finding) int { return cmp.Compare(b.Gravity, a.Gravity) })
	return fs
}

// repeats reports whether two findings differ only in their numbers, or are both sanitizers' words for one bad access.
func (f Finding) repeats(other Finding) bool {
	// A harmless finding elsewhere may have the same words, and must not hide where the program crashed.
	if (f.namesCrash || other.namesCrash) && !f.sharesLineWith(other) {
		return false
	}
	isOneAccess := f.sharesLineWith(other) && min(f.Gravity, other.Gravity) == OutsideObject
	return isOneAccess || number.ReplaceAllString(f.Message, "") == number.ReplaceAllString(other.Message, "")
}

func (f Finding) sharesLineWith(other Finding) bool {
	return f.File == other.File && f.Line == other.Line
}

// IsIn reports whether the runtime's own words for a crash are this finding's, numbers aside.
func (f Finding) IsIn(words string) bool {
	return strings.HasPrefix(number.ReplaceAllString(words, ""), number.ReplaceAllString(text.Head(f.Message, shownOutput), ""))
}

// causesOfCrash holds, for each crash by the first word of its report, the findings that can name its cause.
var causesOfCrash = map[string]*regexp.Regexp{
	"SEGV":        badAccess,
	"BUS":         badAccess,
	"FPE":         regexp.MustCompile(`^division `),
	stackOverflow: regexp.MustCompile(`^variable length array`),
}

var badAccess = regexp.MustCompile(`pointer|address|out of bounds|^variable length array`)

// withNext adds the next finding of one run. A crash and the findings that name it
// on its line are one event, which keeps their words and the crash's gravity.
func (fs Findings) withNext(next Finding) Findings {
	firstWord, _, _ := strings.Cut(next.Message, " ")
	causes := causesOfCrash[firstWord]
	namesIt := func(f Finding) bool { return causes != nil && f.sharesLineWith(next) && causes.MatchString(f.Message) }
	if i := slices.IndexFunc(fs, namesIt); i >= 0 {
		next.Message = fs[i].Message
		next.namesCrash = true
	}
	return append(slices.DeleteFunc(fs, namesIt), next)
}

func (p *Program) sanitize(ctx context.Context, s setup) (found Findings, canGoOn bool) {
	if p.Sanitized == nil {
		return nil, false
	}
	argv, err := p.Sanitized(ctx)
	if err != nil {
		return nil, false
	}
	s.argv, s.slowdown = argv, 5
	// The program goes on after a finding, so that a harmless one hides no later one.
	s.env = []string{"ASAN_OPTIONS=halt_on_error=0:detect_leaks=0:handle_abort=1:print_legend=0", "UBSAN_OPTIONS=print_stacktrace=1"}
	e, err := p.launch(ctx, s)
	return found.With(p.findingsIn(string(e.Stderr))), err == nil && e.Exceeded == ""
}

const stackOverflow = "stack-overflow"

var (
	// sanitizerReport matches the line that begins a report, and captures its words.
	sanitizerReport = regexp.MustCompile(`(?m)^.*:\d+(?::\d+)?: runtime error: (.+)|==\d+==ERROR: AddressSanitizer: (.+)`)
	// addresses matches the end of AddressSanitizer's line, which is of no use to a reader.
	addresses = regexp.MustCompile(`(( on( address)?|:)? 0x[0-9a-f]+)?( at pc .*| in thread .*| \(pc .*)?$`)
	// The first matches where an undefined operation is, and the second a frame of a stack.
	sourceLine = regexp.MustCompile(`(?m)^.*?(/.+?):(\d+):\d+: runtime error|^ *#\d+ .*? (/.+?):(\d+)(?::\d+)?$`)

	outsideObject = regexp.MustCompile(`^index .* out of bounds|^(load of|store to) (null pointer|address .* with insufficient space)|^SEGV|^negative-size-param|(buffer|container)-(over|under)flow|use-after-|^unknown-crash`)
	fatal         = regexp.MustCompile(`^(execution reached|division by zero|attempting |requested allocation|stack-overflow|ABRT|FPE|BUS|ILL)`)
)

func (p *Program) findingsIn(stderr string) (found Findings) {
	starts := sanitizerReport.FindAllStringSubmatchIndex(stderr, -1)
	for i, at := range starts {
		report := stderr[at[0]:]
		if i+1 < len(starts) {
			report = stderr[at[0]:starts[i+1][0]]
		}
		words := string(sanitizerReport.ExpandString(nil, "$1$2", stderr, at))
		f := Finding{Message: text.Head(addresses.ReplaceAllString(words, ""), shownStderr)}
		f.File, f.Line = p.usersLineIn(report)
		if outsideObject.MatchString(words) {
			f.Gravity = OutsideObject
		} else if fatal.MatchString(words) {
			f.Gravity = Fatal
		}
		if strings.HasPrefix(words, "ABRT") { // the runtime has said why, just before
			why := crash.Find(crash.Run{Runtime: crash.Native, Stderr: stderr[:at[0]], Status: crash.Killed})
			f.Message = cmp.Or(why.Words, "abort was called")
		}
		found = found.withNext(f)
	}
	return found
}

func (p *Program) usersLineIn(report string) (file string, line int) {
	for _, match := range sourceLine.FindAllStringSubmatch(report, -1) {
		path := match[1] + match[3]
		if strings.HasPrefix(path, p.Temp) || slices.Contains(p.Imports, filepath.Clean(path)) {
			line, _ = strconv.Atoi(match[2] + match[4])
			return p.Names.Replace(path), line
		}
	}
	return "", 0
}
