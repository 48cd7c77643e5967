package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"reverify/internal/secret"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// harmless also replaces a carriage return, with which a line could hide its own start.
func harmless(text string) string { return secret.Harmless(strings.ReplaceAll(text, "\r", "\uFFFD")) }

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
