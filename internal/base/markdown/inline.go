package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"reverify/internal/base/scan"
)

func inlineText(parent ast.Node, source []byte) string {
	var out strings.Builder
	if parent.Type() == ast.TypeBlock && parent.Lines().Len() > 0 {
		first := parent.Lines().At(0)
		out.Grow(max(first.Len(), 0))
	}
	writeInline(&out, parent, source)
	text := strings.TrimSpace(out.String())
	if scan.Contains(text, "  ", "\t", "\n", "\u00a0") {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

func writeInline(out *strings.Builder, parent ast.Node, source []byte) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			value := n.Segment.Value(source)
			if !n.IsRaw() && (bytes.IndexByte(value, '\\') >= 0 || bytes.IndexByte(value, '&') >= 0) {
				value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
			}
			out.Write(value)
			if n.SoftLineBreak() || n.HardLineBreak() {
				out.WriteByte(' ')
			}
		case *ast.CodeSpan:
			var code strings.Builder
			writeInline(&code, n, source)
			// Backticks inside a span would upset the pairing of all that follow.
			out.WriteString("`" + strings.ReplaceAll(code.String(), "`", "'") + "`")
		case *ast.AutoLink:
			out.Write(n.Label(source))
		case *ast.RawHTML:
			out.WriteString(tagText(string(n.Segments.Value(source))))
		default:
			writeInline(out, n, source)
		}
	}
}

// tagText drops markup, and keeps what only looks like it, such as <name>.
func tagText(tag string) string {
	switch name := tagName(tag); {
	case name == "code":
		return "`"
	case name == "br" || name == "td" || name == "th" || name == "li" || name == "p":
		return " "
	case isMarkup(name) || strings.HasPrefix(tag, "<!--"):
		return ""
	}
	return tag
}

func boldLead(paragraph ast.Node, source []byte) string {
	if bold, ok := paragraph.FirstChild().(*ast.Emphasis); ok && bold.Level == 2 {
		return inlineText(bold, source)
	}
	return ""
}
