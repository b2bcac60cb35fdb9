package lang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// messagesOf returns the format of each call of lang.Say or lang.Count in a Go file.
func messagesOf(t *testing.T, path, function string) (messages []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	require.NoError(t, err)
	for node := range ast.Preorder(file) {
		call, _ := node.(*ast.CallExpr)
		if call == nil {
			continue
		}
		if types.ExprString(call.Fun) == "lang."+function {
			literal, ok := call.Args[0].(*ast.BasicLit)
			require.True(t, ok, "%s calls %s with a format that is no literal", path, function)
			message, err := strconv.Unquote(literal.Value)
			require.NoError(t, err)
			messages = append(messages, message)
		}
	}
	return messages
}

func allMessages(t *testing.T, function string) (messages []string) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(filepath.Join("..", ".."), func(path string, _ fs.DirEntry, err error) error {
		switch {
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			messages = append(messages, messagesOf(t, path, function)...)
		case strings.HasSuffix(path, ".html") && strings.Contains(path, "templates") && function == "Say":
			template, err := os.ReadFile(path)
			require.NoError(t, err)
			for _, match := range regexp.MustCompile(`\bsay "([^"]*)"`).FindAllStringSubmatch(string(template), -1) {
				messages = append(messages, match[1])
			}
		}
		return err
	}))
	slices.Sort(messages)
	return slices.Compact(messages)
}

// verbs lists which argument each verb of a format takes, and how.
func verbs(format string) (used []string) {
	argument := 0
	for _, match := range regexp.MustCompile(`%(?:\[(\d)\])?([a-z])`).FindAllStringSubmatch(format, -1) {
		argument++
		if match[1] != "" {
			argument, _ = strconv.Atoi(match[1])
		}
		used = append(used, strconv.Itoa(argument)+match[2])
	}
	slices.Sort(used)
	return slices.Compact(used)
}

func TestEveryMessageHasAKoreanTranslation(t *testing.T) {
	messages, translations := allMessages(t, "Say"), korean()
	require.Greater(t, len(messages), 200)
	for _, message := range messages {
		if translation, ok := translations[message]; !ok {
			t.Errorf("no translation: %q", message)
		} else {
			assert.Equal(t, verbs(message), verbs(translation), message)
			assert.NotRegexp(t, `%(\[\d\])?[dvsq](이|가|을|를|은|는|과|와|으로|로)[ .,:]`, translation, "a particle after an argument needs both its forms")
		}
	}
	assert.Subset(t, messages, slices.Collect(maps.Keys(translations)), "a translation is not used")
}

func TestWhateverIsCountedHasASingular(t *testing.T) {
	counted, plurals := allMessages(t, "Count"), slices.Collect(maps.Keys(singulars))
	assert.Subset(t, plurals, counted)
	assert.Subset(t, append(counted, allMessages(t, "Say")...), plurals, "a singular is not used")
	assert.Equal(t, "1 die", Count("%d dice", 1))
	assert.Equal(t, "2,000 dice", Count("%d dice", 2000))
}

func TestParticlesFollowTheSoundOfWhatIsBeforeThem(t *testing.T) {
	for word, want := range map[string]string{
		"1": "1이 1을 1은 1과 1로", "2": "2가 2를 2는 2와 2로", "3": "3이 3을 3은 3과 3으로", "19": "19가 19를 19는 19와 19로",
		"26": "26이 26을 26은 26과 26으로", "28": "28이 28을 28은 28과 28로", "40": "40이 40을 40은 40과 40으로",
		"도착": "도착이 도착을 도착은 도착과 도착으로", "(경유)": "(경유)가 (경유)를 (경유)는 (경유)와 (경유)로",
		"a.py": "a.py이(가) a.py을(를) a.py은(는) a.py과(와) a.py(으)로",
	} {
		assert.Equal(t, want, chooseParticles(strings.ReplaceAll(markParticles("X이(가) X을(를) X은(는) X과(와) X(으)로"), "X", word)))
	}
}

func TestPhrases(t *testing.T) {
	assert.Equal(t, "1 input, 9,765,625 inputs", Say("%d inputs", 1).String()+", "+Say("%d inputs", 9765625).String())
	assert.Equal(t, "입력 9,765,625개", Say("%d inputs", 9765625).In(Korean))
	assert.Contains(t, Say("%s does not compile", "100%d 2이(가)").In(Korean), "100%d 2이(가)", "a user's text was changed")
}

func TestParse(t *testing.T) {
	for locale, want := range map[string]Language{"ko": Korean, "ko_KR.UTF-8": Korean, "ko-KR": Korean, "en_GB": English} {
		got, err := Parse(locale)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, locale := range []string{"", "C", "C.UTF-8", "fr"} {
		_, err := Parse(locale)
		require.ErrorContains(t, err, "choose en or ko")
	}
}
