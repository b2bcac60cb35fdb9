package build

import (
	"bytes"
	"debug/elf"
	"os"
	"os/exec"
	"regexp"
	"slices"
)

var (
	// startsInCode matches how the interpreted and JVM languages start a program or load a library.
	startsInCode = regexp.MustCompile(`\b(subprocess|ctypes|child_process|ProcessBuilder|loadLibrary|posix_spawnp?|popen|exec[lv]p?e?|spawn[lv]p?e?)\b|\bsystem\s*\(|\(\)\s*\.exec\(`)
	// startsInBinary matches the functions that do so, as the tables of an executable name them.
	startsInBinary = regexp.MustCompile(`\x00_?(exec[lv]p?e?|posix_spawnp?|popen|system|dlopen|CreateProcess[AW]|syscall\.(Exec|forkExec|StartProcess))\x00`)
	systemLibrary  = regexp.MustCompile(`^(ld-|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|c\+\+|c\+\+abi|unwind)\.so)`)
)

const startsAnother = "it may start another program"

// Unknown says why the fingerprint may stay the same when what runs does not. It is "" if no reason is found.
func (a *Artifact) Unknown() string {
	if a.unknown != "" {
		return a.unknown
	}
	if len(a.Argv) == 1 {
		return unknownInExecutable(a.Argv[0])
	}
	code := []string{a.Code}
	for _, path := range a.Imports {
		imported, _ := readSource(path) // Fingerprint reports a file that has gone
		code = append(code, imported)
	}
	if slices.ContainsFunc(code, startsInCode.MatchString) {
		return startsAnother
	}
	return ""
}

func unknownInExecutable(command string) string {
	path, _ := exec.LookPath(command) // then it cannot be read either
	contents, err := os.ReadFile(path)
	if err != nil {
		return "it cannot be read"
	}
	if file, err := elf.NewFile(bytes.NewReader(contents)); err == nil {
		return unknownInELF(file)
	}
	isNative := slices.ContainsFunc(nativeStarts, func(start string) bool { return bytes.HasPrefix(contents, []byte(start)) })
	if !isNative || startsInBinary.Match(contents) {
		return startsAnother
	}
	return ""
}

func unknownInELF(file *elf.File) string {
	var names []byte
	for _, table := range []string{".dynstr", ".strtab", ".gopclntab"} {
		if section := file.Section(table); section != nil {
			data, _ := section.Data() // a table that cannot be read names nothing
			names = append(names, data...)
		}
	}
	if names == nil || startsInBinary.Match(names) {
		return startsAnother
	}
	libraries, _ := file.ImportedLibraries() // a static executable has none
	if i := slices.IndexFunc(libraries, func(name string) bool { return !systemLibrary.MatchString(name) }); i >= 0 {
		return "it loads " + libraries[i]
	}
	return ""
}
