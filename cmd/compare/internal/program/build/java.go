package build

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/lang"
)

const (
	jdk = "JDK (Debian: default-jdk-headless)"
	// The JVM would otherwise leave files in /tmp when it is killed.
	noPerfData = "-XX:-UsePerfData"
)

// jvm returns the start of the command that runs a Java or Kotlin program.
func (b *builder) jvm() ([]string, error) {
	java, err := b.find(tool{[]string{"java"}, jdk})
	if err != nil {
		return nil, err
	}
	// The first heap is otherwise a 64th of the machine's memory, which Windows counts as used.
	const firstHeapMB = 16
	argv := []string{
		java, noPerfData, "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1",
		fmt.Sprintf("-Xms%dm", min(b.Options.MemoryMB, firstHeapMB)),
		fmt.Sprintf("-Xmx%dm", b.Options.MemoryMB),
		fmt.Sprintf("-Xss%dm", min(b.Options.MemoryMB, 64)),
	}
	_, err = b.probe(java, noPerfData, "-version")
	return argv, err
}

func buildJava(b *builder) ([]string, error) {
	outline := outlineJava(b.Code)
	compiler, source, err := b.prepare(tool{[]string{"javac"}, jdk}, cmp.Or(outline.publicClass, "Main")+".java", b.Code)
	if err != nil {
		return nil, err
	}
	jvm, err := b.jvm()
	if err != nil {
		return nil, err
	}
	javac := []string{compiler, "-J" + noPerfData, "-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", b.Dir(), source}
	if err := b.compileJava(javac, packageRoot(filepath.Dir(b.original), outline.pkg)); err != nil {
		return nil, err
	}
	if !outline.hasMain {
		return nil, b.noMain(lang.Say("%s has no main method, so there is nothing to run", b.Name))
	}
	main := cmp.Or(outline.mainClass, "Main")
	if outline.pkg != "" {
		main = outline.pkg + "." + main
	}
	if main != "Main" {
		b.Forgiven = append(b.Forgiven, lang.Say("The program starts in class %s. A judge wants a class Main, with no package line.", main))
	}
	return append(jvm, "-cp", b.Dir(), main), nil
}

func buildKotlin(b *builder) ([]string, error) {
	compiler, source, err := b.prepare(tool{[]string{"kotlinc"}, "Kotlin 2 (conda-forge: kotlin)"}, "Main.kt", b.Code)
	if err != nil {
		return nil, err
	}
	jvm, err := b.jvm()
	if err != nil {
		return nil, err
	}
	b.rename("Main.kt", b.Name) // kotlinc names a source by its path from the current folder
	b.rename(source, b.Name)
	jar := filepath.Join(b.Dir(), "main.jar")
	kotlinc := []string{compiler, "-J" + noPerfData, "-nowarn", "-include-runtime", "-d", jar, source}
	_, err = b.run(kotlinc...)
	if b.mayRetry(err) { // kotlinc has no source path
		err = b.compileWith(kotlinc, b.filesUsed(outlineKotlin), err)
	}
	if err != nil {
		return nil, err
	}
	manifest, err := manifestOf(jar)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(manifest, "Main-Class:") {
		return nil, b.noMain(lang.Say("%s has no main function, so there is nothing to run", b.Name))
	}
	return append(jvm, "-jar", jar), nil
}

func manifestOf(jar string) (string, error) {
	files, err := zip.OpenReader(jar)
	if err != nil {
		return "", err
	}
	defer func() { _ = files.Close() }() // it was only read
	manifest, err := fs.ReadFile(files, "META-INF/MANIFEST.MF")
	return string(manifest), err
}

func (b *builder) noMain(reason lang.Phrase) error {
	b.final = true
	return &verdict.Failure{Verdict: verdict.CE, Reason: reason}
}
