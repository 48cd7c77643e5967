package reports

import (
	"cmp"
	"fmt"
	"strings"
)

// toDo is the text report in Markdown, with the advice first in case the rest is cut.
func (r Report) toDo() string {
	var out strings.Builder
	list := func(title string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&out, "\n### %s\n\n- %s\n", title, strings.Join(items, "\n- "))
		}
	}
	fmt.Fprintf(&out, "## %s (%s)\n\n", escape(cmp.Or(r.Version, r.DocsVersion, "Unknown version")), escape(r.Date))
	out.WriteString(escape(r.scope()+": "+r.Verdict()+". "+strings.Join(r.closing(), " ")) + "\n")
	o := r.outline(true)
	if len(o.Causes) > 0 {
		out.WriteByte('\n')
	}
	for _, c := range o.Causes {
		headline := clip(oneLine(c.Headline), maxQuote) + inBrackets(c.Extent())
		fmt.Fprintf(&out, "%d. **%s**: %s\n", c.Number, c.Status, escape(headline))
	}
	var next []string
	for _, shared := range o.Next {
		next = append(next, "Next, "+shared.Label()+": "+sentence(escape(shared.Text)))
	}
	list("What to do", next)
	for _, c := range o.Causes {
		list(fmt.Sprintf("%d. %s", c.Number, escape(c.title())), toDoItems(c.Results))
	}
	list("Not checked", toDoItems(o.Unknown))
	list("Noted", toDoItems(o.Noted))
	return out.String()
}

func toDoItems(results []Result) []string {
	var items []string
	for _, result := range results {
		items = append(items, toDoItem(result))
	}
	return items
}

func toDoItem(result Result) string {
	parts := []string{"**" + string(result.Status) + "**: " + sentence(escape(result.headline()))}
	if result.Old != "" || result.New != "" {
		parts = append(parts, markdownDiff(result, 3*maxQuote))
	}
	if yours := result.yours(); yours != "" {
		parts = append(parts, "Yours: "+quotation(yours, maxQuote))
	}
	if result.Wording != "" {
		parts = append(parts, "This build sends: "+quotation(result.Wording, 3*maxQuote))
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
			parts = append(parts, source+": "+quotation(e.Text, maxQuote))
		}
	}
	if more > 0 {
		parts = append(parts, fmt.Sprintf("And %d more.", more))
	}
	var files []string
	for _, label := range labels(byFile(result.Places)) {
		files = append(files, codeSpan(label))
	}
	if len(files) > 0 {
		parts = append(parts, "In "+shortList(files, maxFiles)+".")
	}
	if result.Next != "" {
		parts = append(parts, "Next: "+sentence(escape(result.Next)))
	}
	return strings.Join(parts, " ")
}
