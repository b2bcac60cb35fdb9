package program

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

func buildJava(b *build) ([]string, error) {
	const jdk = "a Java development kit (Debian: default-jdk-headless)"
	outline := outlineJava(b.code)
	compiler, source, err := b.prepare(tool{[]string{"javac"}, jdk}, cmp.Or(outline.publicClass, "Main")+".java", b.code)
	if err != nil {
		return nil, err
	}
	java, err := tool{[]string{"java"}, jdk}.find()
	if err != nil {
		return nil, err
	}
	// Under any other locale the JVM cannot open a class with a Korean name.
	b.env = append(b.env, "LC_ALL=C.UTF-8")
	// The JVM would otherwise leave files in /tmp when it is killed.
	const noPerfData = "-XX:-UsePerfData"
	if _, err := b.run(compiler, "-J"+noPerfData, "-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", b.dir, source); err != nil {
		return nil, err
	}
	main := cmp.Or(outline.mainClass, "Main")
	if outline.pkg != "" {
		main = outline.pkg + "." + main
	}
	if main != "Main" {
		b.notes = append(b.notes, fmt.Sprintf("The program starts in class %s. A judge wants a class Main, with no package line.", main))
	}
	return []string{
		java, noPerfData, "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1",
		fmt.Sprintf("-Xmx%dm", b.Options.MemoryMB), fmt.Sprintf("-Xss%dm", min(b.Options.MemoryMB, 64)),
		"-cp", b.dir, main,
	}, nil
}

// A javaOutline is what must be known of a source to compile and start it.
type javaOutline struct{ pkg, publicClass, mainClass string }

var javaToken = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\p{L}\p{N}_$.]+|[{};(]`)

func outlineJava(code string) javaOutline {
	tokens := slices.DeleteFunc(javaToken.FindAllString(code, -1), func(token string) bool {
		return strings.ContainsAny(token[:1], `/"'`) // comments and literals
	})
	var (
		o        javaOutline
		blocks   []string // for each open brace, its class or ""
		declared string   // a class whose brace is still to come
		public   bool
	)
	for i := 0; i+1 < len(tokens); i++ {
		switch next := tokens[i+1]; tokens[i] {
		case "package":
			o.pkg = next
		case "public":
			public = len(blocks) == 0
		case "class", "interface", "enum", "record":
			if declared = next; public {
				o.publicClass, public = next, false
			}
		case "{":
			blocks, declared = append(blocks, declared), ""
		case "}":
			blocks = blocks[:max(len(blocks)-1, 0)]
		case "void":
			// Of several main methods, that of Main or the public class wins.
			class := strings.Join(blocks, "$")
			if next == "main" && o.mainClass != "Main" && (o.mainClass == "" || class == "Main" || class == o.publicClass) {
				o.mainClass = class
			}
		}
	}
	return o
}
