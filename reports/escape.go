package reports

import (
	"net/url"
	"strings"

	"reverify/internal/base/lazy"
)

// webAddress returns an http or https address that is safe inside a link, or nothing.
func webAddress(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return ""
	}
	parsed.User = nil
	return strings.NewReplacer("<", "%3C", ">", "%3E", `\`, "%5C", " ", "%20").Replace(parsed.String())
}

// markup matches, in order: a simple code span, what GitHub would turn into a
// mention or a reference, a word with inner underscores, and Markdown's own marks.
var markup = lazy.Regexp("`[^`<\\\\]+`|@[\\w/-]+|#\\d+|[A-Za-z0-9]+(?:_+[A-Za-z0-9]+)+|&#?\\w+;|[\\\\`*_\\[\\]<~|$]")

// escape keeps outside text from becoming markup, a link or a mention.
func escape(text string) string {
	text = oneLine(text)
	var out strings.Builder
	at := 0
	for _, match := range markup().FindAllStringIndex(text, -1) {
		out.WriteString(text[at:match[0]])
		found := text[match[0]:match[1]]
		at = match[1]
		switch {
		case len(found) == 1 || found[0] == '&':
			out.WriteString(`\` + found)
		case strings.ContainsAny(found[:1], "`@#"):
			if strings.HasSuffix(out.String(), "`") {
				out.WriteByte(' ') // touching backticks would pair up differently
			}
			out.WriteString("`" + strings.Trim(found, "`") + "`")
		default:
			out.WriteString(found)
		}
	}
	return out.String() + text[at:]
}

func codeSpan(text string) string {
	if text = oneLine(text); text == "" || strings.ContainsAny(text, "`<") {
		return escape(text)
	}
	return "`" + text + "`"
}

func quotation(text string, limit int) string {
	return "“" + escape(clip(oneLine(text), limit)) + "”"
}
