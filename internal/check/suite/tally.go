package suite

import (
	"bytes"
	"strings"

	"reverify/internal/base/lazy"
)

const (
	maxOutput   = 64 << 20
	maxLine     = 1000
	maxFailures = 20
	lastLines   = 3
)

var terminalEscape = lazy.Regexp(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))`)

// tally counts cases as the output streams by, and keeps only a few lines.
type tally struct {
	reading
	failures, last []outputLine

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

// endLine keeps a line's ASCII whatever its code page is.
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
	if t.read(text) && len(t.failures) < maxFailures {
		t.failures = append(t.failures, line)
	}
}
