package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-colorable"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"reverify/reports"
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
	fmt.Fprintln(os.Stderr, harmless(fmt.Sprintf(format, args...)))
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

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

var reportFormats = []string{"text", "md", "json", "html"}

func formatFlag(cmd *cobra.Command, formats ...string) *choice {
	format := &choice{formats[0], formats}
	cmd.Flags().Var(format, "format", "output format")
	complete(cmd, "format", formats)
	return format
}

func complete(cmd *cobra.Command, flag string, words []string) {
	// This fails only for a flag that does not exist, which the completion test would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func render(report reports.Report, format string) (string, error) {
	switch format {
	case "md":
		return report.Markdown(), nil
	case "json":
		return report.JSON()
	case "html":
		return report.HTML()
	case "summary":
		return report.Summary(), nil
	}
	return report.Text(false), nil
}

func printReport(report reports.Report, format string) error {
	if format == "text" && isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" {
		_, err := io.WriteString(colorable.NewColorableStdout(), report.Text(true))
		return err
	}
	text, err := render(report, format)
	if err != nil {
		return err
	}
	return show(text)
}

// conclude prints a report and ends with its exit code.
func conclude(report reports.Report, format string) error {
	if err := printReport(report, format); err != nil {
		return err
	}
	return exitError{code: report.ExitCode()}
}
