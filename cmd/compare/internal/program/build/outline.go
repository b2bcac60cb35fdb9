package build

import (
	"regexp"
	"slices"
	"strings"
)

// An outline is what must be known of a Java or Kotlin source to compile and start it.
type outline struct {
	pkg, publicClass, mainClass string
	hasMain                     bool
	declares                    []string // at the top level
	mentions                    map[string]bool
	packages                    []string // as paths: whatever a dotted name could begin with
}

// offers returns the names that another file may use. Those of a program are its
// own business, but for its public class and the one that it starts in.
func (o outline) offers() []string {
	if o.hasMain {
		return []string{o.publicClass, o.mainClass}
	}
	return o.declares
}

var jvmToken = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\p{L}\p{N}_$.]+|[{};(]`)

// tokensOf leaves out comments and literals.
func tokensOf(code string) []string {
	return slices.DeleteFunc(jvmToken.FindAllString(code, -1), func(token string) bool { return strings.ContainsAny(token[:1], `/"'`) })
}

// outlineNames fills in what Java and Kotlin have in common.
func outlineNames(tokens []string) outline {
	o := outline{mentions: map[string]bool{}}
	for i, token := range tokens {
		if token == "package" && i+1 < len(tokens) {
			o.pkg = tokens[i+1]
		}
		parts := strings.Split(token, ".")
		for n, part := range parts {
			if part != "" {
				o.mentions[part] = true
			}
			prefix := strings.Join(parts[:n], "/")
			if prefix != "" && !slices.Contains(o.packages, prefix) {
				o.packages = append(o.packages, prefix)
			}
		}
	}
	return o
}

func outlineJava(code string) outline {
	tokens := tokensOf(code)
	o := outlineNames(tokens)
	var (
		blocks   []string // for each open brace, its class or ""
		declared string   // a class whose brace is still to come
		public   bool
	)
	for i := 0; i+1 < len(tokens); i++ {
		next, atTop := tokens[i+1], len(blocks) == 0
		switch tokens[i] {
		case "public":
			public = atTop
		case "class", "interface", "enum", "record":
			declared = next
			if atTop {
				o.declares = append(o.declares, next)
			}
			if public {
				o.publicClass, public = next, false
			}
		case "{":
			blocks = append(blocks, declared)
			declared = ""
		case "}":
			blocks = blocks[:max(len(blocks)-1, 0)]
		case "void":
			if next == "main" {
				o.addMain(strings.Join(blocks, "$"))
			}
		}
	}
	return o
}

// addMain notes a main method. Of several, that of Main or the public class wins.
func (o *outline) addMain(class string) {
	preferred := class == "Main" || class == o.publicClass
	if !o.hasMain || (preferred && o.mainClass != "Main") {
		o.mainClass = class
	}
	o.hasMain = true
}

// kotlinDeclaration matches what begins a line without an indent, and so is at the top level.
var kotlinDeclaration = regexp.MustCompile(`(?m)^(?:[a-z]+ )*(?:fun|class|object|interface|val|var|typealias) +(?:<[^>]*> *)?(?:[^\s(=:]+\.)?([\pL\pN_]+)`)

func outlineKotlin(code string) outline {
	tokens := tokensOf(code)
	o := outlineNames(tokens)
	for i := 0; i+1 < len(tokens); i++ {
		if tokens[i] == "fun" && tokens[i+1] == "main" {
			o.hasMain = true
		}
	}
	for _, match := range kotlinDeclaration.FindAllStringSubmatch(code, -1) {
		o.declares = append(o.declares, match[1])
	}
	return o
}
