package suite

import (
	"bytes"
	"strconv"
	"strings"

	"reverify/internal/base/lazy"
)

const (
	maxOutput   = 64 << 20
	maxLine     = 1000
	maxFailures = 20
	lastLines   = 3
)

var (
	terminalEscape = lazy.Regexp(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))`)
	tapCase        = lazy.Regexp(`^(?:not ok\b|ok (?:\d|- ))`)
	tapPlan        = lazy.Regexp(`^1\.\.(\d{1,9})\b`)
	tapDirective   = lazy.Regexp(`(?i) # *(?:skip|todo)`)
)

// tally counts cases as the output streams by, and keeps only a few lines.
type tally struct {
	passed, failed, skipped, planned int
	bailedOut                        bool
	failures, last                   []outputLine

	size, lines int
	line        []byte
	overflow    func()
}

type outputLine struct {
	number int
	text   string
}

func (t *tally) Write(p []byte) (int, error) {
	if t.size += len(p); t.size > maxOutput {
		t.overflow()
		return len(p), nil
	}
	for part := range bytes.Lines(p) {
		t.line = append(t.line, part[:min(len(part), maxLine-len(t.line))]...)
		if part[len(part)-1] == '\n' {
			t.endLine()
		}
	}
	return len(p), nil
}

// endLine reads only the ASCII that a line starts with, so the code page does not matter.
func (t *tally) endLine() {
	text := strings.ReplaceAll(string(t.line), "\x00", "")
	t.line = t.line[:0]
	t.lines++
	if strings.Contains(text, "\x1b") {
		text = terminalEscape().ReplaceAllString(text, "")
	}
	text = strings.TrimLeft(strings.ToValidUTF8(strings.TrimRight(text, " \r\n"), "\uFFFD"), "\uFEFF\uFFFD\r")
	if text == "" {
		return
	}
	line := outputLine{t.lines, text}
	t.last = append(t.last[max(len(t.last)-lastLines+1, 0):], line)
	if t.count(text) && len(t.failures) < maxFailures {
		t.failures = append(t.failures, line)
	}
}

// count reports whether the line is a failed case. An indented TAP line is a subtest, which its parent sums up.
func (t *tally) count(text string) (failed bool) {
	trimmed := strings.TrimLeft(text, " \t")
	isTAP := (text[0] == 'o' || text[0] == 'n') && tapCase().MatchString(text)
	switch {
	case strings.HasPrefix(trimmed, "(skip)") || isTAP && tapDirective().MatchString(text):
		t.skipped++
	case strings.HasPrefix(trimmed, "[PASS]") || strings.HasPrefix(trimmed, "(pass)") || isTAP && text[0] == 'o':
		t.passed++
	case strings.HasPrefix(trimmed, "[FAIL]") || strings.HasPrefix(trimmed, "(fail)") || isTAP:
		t.failed++
		return true
	case strings.HasPrefix(text, "Bail out!"):
		t.bailedOut = true
	case text[0] == '1':
		if plan := tapPlan().FindStringSubmatch(text); plan != nil {
			planned, _ := strconv.Atoi(plan[1])
			t.planned += planned
		}
	}
	return false
}
