package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-colorable"
	"github.com/spf13/cobra"

	"reverify/internal/base/textfile"
	"reverify/internal/secret"
	"reverify/reports"
)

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

// output is where a command prints, and in which format.
type output struct {
	format choice
	// file is empty for standard output.
	file string
}

// outputFlags adds --output, and --format if there is a choice.
func outputFlags(cmd *cobra.Command, formats ...string) *output {
	out := &output{}
	cmd.Flags().StringVar(&out.file, "output", "", "write to this `FILE`, as UTF-8")
	if len(formats) > 0 {
		out.format = choice{formats[0], formats}
		cmd.Flags().Var(&out.format, "format", "output format")
		complete(cmd, "format", formats)
	}
	return out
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

func (o *output) show(text string) error {
	if o.file == "" {
		return show(text)
	}
	return textfile.Write(o.file, []byte(text))
}

func (o *output) isTerminal() bool { return o.file == "" && isTerminal(os.Stdout) }

func (o *output) print(report reports.Report) error {
	if o.format.value == "text" {
		report.Notes = nil // it shows none, and there can be thousands
	}
	secret.Pass(secret.Gate{}, &report) // not every command reads a setup, whose gate would have done it
	if o.format.value == "text" && o.isTerminal() && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" {
		_, err := io.WriteString(colorable.NewColorableStdout(), report.Text(true))
		return err
	}
	text, err := render(report, o.format.value)
	if err != nil {
		return err
	}
	return o.show(text)
}

// conclude prints a report and ends with its exit code.
func (o *output) conclude(report reports.Report) error {
	if err := o.print(report); err != nil {
		return err
	}
	return exitError{code: report.ExitCode()}
}
