package program

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/lang"
)

const (
	jdk = "a Java development kit (Debian: default-jdk-headless)"
	// The JVM would otherwise leave files in /tmp when it is killed.
	noPerfData = "-XX:-UsePerfData"
)

// jvm returns the start of the command that runs a Java or Kotlin program.
func (b *build) jvm() ([]string, error) {
	java, err := b.find(tool{[]string{"java"}, jdk})
	if err != nil {
		return nil, err
	}
	// Under any other locale the JVM cannot open a class with a Korean name.
	b.env = append(b.env, "LC_ALL=C.UTF-8")
	// The first heap is otherwise a 64th of the machine's memory, which Windows counts as used.
	const firstHeapMB = 16
	argv := []string{
		java, noPerfData, "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1",
		fmt.Sprintf("-Xms%dm", min(b.Options.MemoryMB, firstHeapMB)), fmt.Sprintf("-Xmx%dm", b.Options.MemoryMB), fmt.Sprintf("-Xss%dm", min(b.Options.MemoryMB, 64)),
	}
	_, err = b.probe(java, noPerfData, "-version")
	return argv, err
}

func buildJava(b *build) ([]string, error) {
	outline := outlineJava(b.code)
	compiler, source, err := b.prepare(tool{[]string{"javac"}, jdk}, cmp.Or(outline.publicClass, "Main")+".java", b.code)
	if err != nil {
		return nil, err
	}
	jvm, err := b.jvm()
	if err != nil {
		return nil, err
	}
	main := cmp.Or(outline.mainClass, "Main")
	if outline.pkg != "" {
		main = outline.pkg + "." + main
	}
	if main != "Main" {
		b.notes = append(b.notes, lang.Say("The program starts in class %s. A judge wants a class Main, with no package line.", main))
	}
	_, err = b.run(compiler, "-J"+noPerfData, "-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", b.buildDir(), source)
	return append(jvm, "-cp", b.buildDir(), main), err
}

func buildKotlin(b *build) ([]string, error) {
	compiler, source, err := b.prepare(tool{[]string{"kotlinc"}, "Kotlin 2 (conda-forge: kotlin)"}, "Main.kt", b.code)
	if err != nil {
		return nil, err
	}
	jvm, err := b.jvm()
	if err != nil {
		return nil, err
	}
	// kotlinc names a source by its path from the current folder.
	b.names = strings.NewReplacer(source, b.Name, "Main.kt", b.Name)
	jar := filepath.Join(b.buildDir(), "main.jar")
	_, err = b.run(compiler, "-J"+noPerfData, "-nowarn", "-include-runtime", "-d", jar, source)
	return append(jvm, "-jar", jar), err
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
