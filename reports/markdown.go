package reports

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"reverify/internal/base/lazy"
)

// Markdown renders the report as an entry for a changelog.
func (r Report) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "## %s (%s)\n\n", escape(cmp.Or(r.Version, r.DocsVersion, "Unknown version")), escape(r.Date))
	out.WriteString(escape(r.scope()+": "+r.Verdict()+". "+strings.Join(r.closing(), " ")) + "\n")
	o := r.outline()
	if len(o.Sections)+len(o.Noted) > 0 {
		out.WriteByte('\n')
	}
	for _, s := range o.Sections {
		for _, result := range s.Results {
			out.WriteString("- " + s.lead() + ": " + bullet(result) + "\n")
		}
	}
	if len(o.Noted) > 0 {
		var notes []string
		for _, result := range o.Noted {
			notes = append(notes, escape(result.headline()))
		}
		out.WriteString("- Recorded, not changed: " + sentence(strings.Join(notes, "; ")) + "\n")
	}
	return out.String()
}

func (s section) lead() string {
	if s.IsFile || s.Title == "" {
		return codeSpan(s.Title)
	}
	return strings.ToUpper(s.Title[:1]) + s.Title[1:]
}

func bullet(result Result) string {
	status := "**" + string(result.Status) + "**"
	if result.line() > 0 && result.Status != Unknown {
		status += fmt.Sprintf(", line %d", result.line())
	}
	parts := []string{status + ": " + sentence(escape(result.headline()))}
	if result.Old != "" || result.New != "" {
		parts = append(parts, "“"+highlight(result, escape,
			func(removed string) string { return "~~" + escape(removed) + "~~" },
			func(added string) string { return "**" + escape(added) + "**" })+"”")
	}
	if result.Override != "" {
		parts = append(parts, "Yours: "+quotation(result.Override))
	}
	evidence, more := result.shownEvidence()
	for _, e := range evidence {
		source := escape(e.label())
		if address := webAddress(e.URL); address != "" {
			source = "[" + source + "](<" + address + ">)"
		}
		if e.Text == result.New {
			parts = append(parts, "("+source+")")
		} else {
			parts = append(parts, source+": "+quotation(e.Text))
		}
	}
	if more > 0 {
		parts = append(parts, fmt.Sprintf("And %d more.", more))
	}
	for _, place := range result.otherPlaces() {
		parts = append(parts, strings.TrimSuffix("In "+codeSpan(place.Where)+" "+quotation(place.Excerpt), " “”")+".")
	}
	if result.Next != "" {
		parts = append(parts, "Next: "+sentence(escape(result.Next)))
	}
	return strings.Join(parts, " ")
}

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }

func quotation(text string) string { return "“" + escape(clip(oneLine(text), maxQuote)) + "”" }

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
