package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Title returns the page's first top-level heading, without parsing the rest.
func Title(page string) string {
	fence := ""
	for line := range strings.Lines(strings.TrimPrefix(page, "\uFEFF")) {
		line = strings.TrimRight(line, "\r\n ")
		switch {
		case fence != "":
			if closesFence(line, fence) {
				fence = ""
			}
		case strings.HasPrefix(line, "# "):
			if blocks, _ := Parse(line); len(blocks) > 0 {
				return Plain(blocks[0].Text)
			}
		default:
			fence = opensFence(line)
		}
	}
	return ""
}

// LooksCut reports whether a page stops inside a code block, a component, a table
// row or a sentence. A missing final newline alone is no sign.
func LooksCut(page string) bool {
	var fence, last, previous string
	components := 0
	for line := range strings.Lines(page) {
		previous, last = last, strings.TrimSpace(line)
		switch {
		case fence != "":
			if closesFence(last, fence) {
				fence = ""
			}
		case strings.HasPrefix(line, "<") && slices.Contains(containers, tagName(last)):
			components = strings.Count(last, "<"+tagName(last)) - strings.Count(last, "</"+tagName(last))
		default:
			fence = opensFence(last)
			if strings.Contains(last, "</") {
				components = 0
			}
		}
	}
	if fence != "" || components > 0 {
		return true
	}
	if strings.HasSuffix(page, "\n") || last == "" {
		return false
	}
	if last[0] == '|' {
		return !strings.HasSuffix(last, "|") && strings.HasSuffix(previous, "|")
	}
	end, _ := utf8.DecodeLastRuneInString(last)
	isProse := !strings.ContainsAny(last[:1], "*-+#>0123456789")
	return isProse && (end == ',' || end == utf8.RuneError || unicode.IsLower(end))
}

var containers = []string{"Note", "Tip", "Warning", "Info", "Steps", "Tabs", "Update", "CodeGroup", "AccordionGroup"}
