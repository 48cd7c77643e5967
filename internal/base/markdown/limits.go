package markdown

import (
	"bytes"
	"fmt"
)

// The parser's time grows faster than its input in these; real pages stay far below them.
const (
	maxNesting    = 64
	maxBlockMarks = 5000
	maxColumns    = 200
	maxLines      = 500_000
)

func checkLimits(source []byte) error {
	number, marks := 0, 0
	for line := range bytes.Lines(source) {
		number++
		if number > maxLines {
			return fmt.Errorf("the page has more than %d lines", maxLines)
		}
		content := bytes.TrimLeft(line, " \t>*+-.)0123456789")
		lead := line[:len(line)-len(content)]
		indent := bytes.Count(lead, []byte(" ")) + 4*bytes.Count(lead, []byte("\t"))
		if bytes.Count(lead, []byte(">")) > maxNesting || indent > 4*maxNesting {
			return fmt.Errorf("line %d is nested more than %d deep", number, maxNesting)
		}
		if bytes.Count(line, []byte("|")) > maxColumns {
			return fmt.Errorf("line %d has more than %d table columns", number, maxColumns)
		}
		if len(content) <= 1 || content[0] == '|' || bytes.ContainsAny(lead, "*+-.") {
			marks = 0 // a blank line, a row or an item starts a new block
		}
		for _, mark := range []byte("[*_`<") {
			marks += bytes.Count(content, []byte{mark})
		}
		if marks > maxBlockMarks {
			return fmt.Errorf("the paragraph at line %d has more than %d markup characters", number, maxBlockMarks)
		}
	}
	return nil
}
