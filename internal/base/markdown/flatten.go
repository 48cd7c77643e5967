package markdown

import (
	"bytes"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
)

var (
	jsxComment   = lazy.Regexp(`\{/\*.*?\*/\}`)
	programStart = lazy.Regexp(`^(?:export (?:const|function|default) |import .* from ['"])`)
	calloutMark  = lazy.Regexp(`^((?:> ?)+)\[(?:![A-Z]+|tab|accordion)\] ?(.*)$`)
)

// flattener rewrites a page as plain Markdown with the same line numbers.
// CommonMark would read a component's tag as HTML and its indented body as code.
type flattener struct {
	lines      []string
	at         int
	components []component
	fence      string
	steps      int
}

type component struct {
	name string
	// indent is where the tag stood; strip is what its body loses, or -1 before the body starts.
	indent, strip int
}

func flatten(page string) []byte {
	page = strings.ReplaceAll(strings.TrimPrefix(page, "\uFEFF"), "\r\n", "\n")
	f := flattener{lines: strings.Split(page, "\n")}
	f.skipPreamble()
	for ; f.at < len(f.lines); f.at++ {
		f.line()
	}
	size := len(f.lines)
	for _, line := range f.lines {
		size += len(line)
	}
	out := bytes.NewBuffer(make([]byte, 0, size))
	for _, line := range f.lines {
		out.WriteString(line)
		out.WriteByte('\n')
	}
	return out.Bytes()
}

// skipPreamble blanks front matter and the quoted note that points to the index.
func (f *flattener) skipPreamble() {
	if end := slices.Index(f.lines[1:min(len(f.lines), 100)], "---"); f.lines[0] == "---" && end >= 0 {
		f.at = end + 2
	} else if strings.HasPrefix(f.lines[0], "> ## Documentation Index") {
		for f.at < len(f.lines) && strings.HasPrefix(f.lines[f.at], ">") {
			f.at++
		}
	}
	clear(f.lines[:f.at])
}

func (f *flattener) line() {
	raw := f.lines[f.at]
	content := strings.TrimLeft(raw, " ")
	if content == "" {
		return
	}
	indent := f.dedent(len(raw) - len(content))
	f.lines[f.at] = raw[len(raw)-len(content)-indent:]
	if f.fence != "" {
		if closesFence(content, f.fence) {
			f.fence = ""
		}
		return
	}
	f.fence = opensFence(content)
	if f.fence != "" {
		return
	}
	if strings.Contains(content, "{/*") {
		content = strings.TrimLeft(jsxComment().ReplaceAllString(content, ""), " ")
	}
	margin := strings.Repeat(" ", indent)
	switch {
	case content == "":
	case content[0] == '<':
		start := f.at
		f.lines[start] = margin + f.tagLine(content, indent)
		return
	case content[0] == '|':
		content = withoutPadding(content)
	case content[0] == '>':
		content = withoutCalloutMark(content)
	case raw[0] != ' ' && (raw[0] == 'e' || raw[0] == 'i') && programStart().MatchString(raw):
		f.skipProgram()
		return
	}
	f.lines[f.at] = margin + content
}

// dedent returns the indent that is left once the enclosing component's is removed.
func (f *flattener) dedent(indent int) int {
	if len(f.components) == 0 {
		return indent
	}
	inner := &f.components[len(f.components)-1]
	if inner.strip < 0 {
		inner.strip = max(indent-inner.indent, 0)
	}
	return max(indent-inner.strip, min(indent, inner.indent))
}

func opensFence(content string) string {
	content = strings.TrimLeft(content, "> ")
	if !scan.HasPrefix(content, "```", "~~~") {
		return ""
	}
	info := strings.TrimLeft(content, content[:1])
	if content[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return content[:len(content)-len(info)]
}

func closesFence(content, fence string) bool {
	content = strings.Trim(content, "> ")
	return strings.HasPrefix(content, fence) && strings.Trim(content, fence[:1]) == ""
}

// skipProgram blanks a JSX program. A bare "}" in column one may be inside one
// of its strings, so it ends only a function declaration.
func (f *flattener) skipProgram() {
	first := strings.TrimSpace(f.lines[f.at])
	length := 1
	if strings.ContainsAny(first[len(first)-1:], "{([>") {
		length += slices.IndexFunc(f.lines[f.at:], func(line string) bool {
			endsFunction := line == "}" && !strings.HasPrefix(first, "export const")
			return endsFunction || line == "};" || line == "];" || line == ");" || line == "});"
		})
	}
	if length == 0 {
		length = len(f.lines) - f.at // it never ends, and code must not be read as prose
	}
	clear(f.lines[f.at : f.at+length])
	f.at += length - 1
}

// withoutPadding shortens table rows, which can be 70% spaces and dashes.
func withoutPadding(row string) string {
	if !strings.Contains(row, "   ") {
		return row
	}
	var out strings.Builder
	for {
		before, after, padded := strings.Cut(row, "  ")
		out.WriteString(before)
		if !padded {
			return out.String()
		}
		out.WriteByte(' ')
		row = strings.TrimLeft(after, " ")
	}
}

// withoutCalloutMark drops "[!NOTE]", and makes the title of "[tab] Title" a block of its own.
func withoutCalloutMark(content string) string {
	match := calloutMark().FindStringSubmatch(content)
	switch {
	case match == nil:
		return content
	case match[2] == "":
		return match[1]
	}
	return match[1] + "###### " + match[2]
}
