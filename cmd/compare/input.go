package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/testset"
	"github.com/yutdiff/yutdiff/internal/cases"
)

// A diceInput is where games come from: the arguments, a file, or stdin.
type diceInput struct {
	app  *app
	file string
}

func (in *diceInput) addFlag(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVarP(&in.file, "file", "f", "", usage)
}

// files returns what may be read, so that no output overwrites it.
func (in *diceInput) files() []string {
	if in.file == "" || in.file == "-" {
		return []string{"/dev/stdin"}
	}
	return testset.Files(in.file)
}

// eachBatch hands over up to size games at a time, and flushes the output after each batch.
func (in *diceInput) eachBatch(cmd *cobra.Command, args []string, size int, handle func([]cases.Case) error) error {
	if len(args) > 0 {
		if in.file != "" {
			return errors.New("give dice or -f FILE, not both")
		}
		c, err := parseArguments(cmd, args)
		if err != nil {
			return err
		}
		return handle([]cases.Case{c})
	}
	ctx, source, name := cmd.Context(), in.app.stdin, "stdin"
	if in.file != "" && in.file != "-" {
		f, err := os.Open(in.file)
		if err != nil {
			return err
		}
		defer f.Close()
		source, name = f, in.file
	} else if in.app.typedInput {
		in.app.note("type a game a line, such as 1 2 3 4 1 2 3 4 1 2; Ctrl-D ends")
	}

	reader := cases.NewReader(interruptible{ctx, source}, name, in.app.note)
	for batch := make([]cases.Case, 0, size); ; {
		games, readErr := reader.Fill(batch)
		if err := errors.Join(handle(games), in.app.out.Flush(), ctx.Err()); err != nil {
			return err
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return readErr
		}
	}
}

func parseArguments(cmd *cobra.Command, args []string) (cases.Case, error) {
	c, err := cases.ParseLine(strings.Join(args, " "))
	c.Where.Name = "the command line"
	if err == nil {
		return c, nil
	}
	if info, statErr := os.Stat(args[0]); statErr == nil && !info.IsDir() {
		return c, fmt.Errorf("%s is a file: read games with -f FILE, or judge a program with compare check FILE", args[0])
	}
	if _, firstErr := cases.ParseLine(args[0]); firstErr != nil && len(args[0]) > 2 {
		if alike := cmd.SuggestionsFor(args[0]); len(alike) > 0 {
			return c, fmt.Errorf("%q is not a die or a command: did you mean compare %s?", args[0], alike[0])
		}
	}
	return c, err
}

// interruptible lets Ctrl-C end a read that waits on a terminal or a pipe.
type interruptible struct {
	ctx    context.Context
	source io.Reader
}

func (r interruptible) Read(buffer []byte) (int, error) {
	var (
		n   int
		err error
	)
	// An abandoned read may still finish, so it gets a buffer of its own.
	own, done := make([]byte, len(buffer)), make(chan struct{})
	go func() {
		defer close(done)
		n, err = r.source.Read(own)
	}()
	select {
	case <-done:
		return copy(buffer, own[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
