package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"reverify/internal/secret"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// harmless keeps line breaks and tabs, and replaces every other control character.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// tell writes one message to standard error.
func tell(format string, args ...any) {
	fmt.Fprintln(os.Stderr, harmless(secret.Gate{}.Text(fmt.Sprintf(format, args...))))
}

// show writes a text to standard output: exactly, unless a terminal would obey part of it.
func show(text string) error {
	if isTerminal(os.Stdout) {
		text = harmless(text)
	}
	_, err := io.WriteString(os.Stdout, text)
	return err
}

func pageProgress() func(done, total int) {
	if !isTerminal(os.Stderr) {
		return nil
	}
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if done == 1 {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("docs"),
				progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(done)
	}
}
