package lang

import (
	"slices"
	"strings"
	"unicode"
)

// A Korean particle takes one form after a consonant and another after a vowel.
// Where the word before it is an argument, a translation writes both, as in
// "%d이(가)", and the right one is chosen when the message is printed.
type particle struct{ written, afterConsonant, afterVowel string }

var particles = []particle{
	{"이(가)", "이", "가"}, {"을(를)", "을", "를"}, {"은(는)", "은", "는"}, {"과(와)", "과", "와"}, {"(으)로", "으로", "로"},
}

// firstMark stands for the first particle. The marks are noncharacters, so the
// text of an argument is never mistaken for a particle.
const firstMark = '\ufdd0'

func markParticles(translation string) string {
	for i, p := range particles {
		translation = strings.ReplaceAll(translation, p.written, string(firstMark+rune(i)))
	}
	return translation
}

func chooseParticles(message string) string {
	var chosen strings.Builder
	for {
		at := strings.IndexFunc(message, func(r rune) bool { return firstMark <= r && r < firstMark+rune(len(particles)) })
		if at < 0 {
			return chosen.String() + message
		}
		mark := message[at:][:len(string(firstMark))]
		chosen.WriteString(message[:at])
		chosen.WriteString(particles[[]rune(mark)[0]-firstMark].after(chosen.String()))
		message = message[at+len(mark):]
	}
}

// Final consonants, numbered as in Unicode's Hangul syllables.
const (
	finals     = 28
	finalNone  = 0
	finalRieul = 8
)

// after returns the form that follows some words. After a foreign word, whose
// sound is unknown, it keeps both.
func (p particle) after(words string) string {
	spoken := []rune(strings.TrimRightFunc(words, unicode.IsPunct))
	if len(spoken) == 0 {
		return p.written
	}
	last := spoken[len(spoken)-1]
	// A number ends in the sound of its last digit. One that ends in 0 ends in
	// a consonant however it is read: 영, 십, 백, 천, 만.
	if digit := slices.Index([]rune("0123456789"), last); digit >= 0 {
		last = []rune("영일이삼사오육칠팔구")[digit]
	}
	switch final := (last - '가') % finals; {
	case last < '가' || last > '힣':
		return p.written
	case final == finalNone, final == finalRieul && p.afterVowel == "로":
		return p.afterVowel
	}
	return p.afterConsonant
}
