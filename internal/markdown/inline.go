package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

func inlineText(parent ast.Node, source []byte) string {
	var out bytes.Buffer
	writeInline(&out, parent, source)
	return strings.Join(strings.Fields(out.String()), " ")
}

func writeInline(out *bytes.Buffer, parent ast.Node, source []byte) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			value := n.Segment.Value(source)
			if !n.IsRaw() && bytes.ContainsAny(value, `\&`) {
				value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
			}
			out.Write(value)
			if n.SoftLineBreak() || n.HardLineBreak() {
				out.WriteByte(' ')
			}
		case *ast.CodeSpan:
			out.WriteByte('`')
			writeInline(out, n, source)
			out.WriteByte('`')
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
