package reports

import (
	"fmt"
	"strings"
)

// wrap is what stands before and after a text.
type wrap struct{ before, after string }

func (w wrap) around(text string) string { return w.before + text + w.after }

// style is how a terminal or Markdown writes the pieces of a report.
type style struct {
	// text makes outside text safe.
	text                                  func(string) string
	title, heading, item, detail          wrap
	removed, added, marked, strong, faint wrap
	statuses                              map[Status]wrap
	// The widths line up what follows a status and a cause's number.
	statusWidth, numberWidth int
	hasLinks                 bool
}

func plainStyle() style {
	return style{
		text: oneLine, statusWidth: len(Unknown), numberWidth: 3,
		heading: wrap{"\n> ", ""}, item: wrap{"  ", ""}, detail: wrap{"          ", ""},
		removed: wrap{"[-", "-]"}, added: wrap{"{+", "+}"}, marked: wrap{"»", "«"},
	}
}

func colourStyle() style {
	painted := func(code string, w wrap) wrap { return wrap{"\x1b[" + code + "m" + w.before, w.after + "\x1b[0m"} }
	const bold, faint, red, green, yellow, purple = "1", "2", "31", "32", "33", "35"
	s := plainStyle()
	s.strong, s.faint = painted(bold, wrap{}), painted(faint, wrap{})
	s.title, s.heading, s.marked = s.strong, painted(bold, s.heading), painted(bold, s.marked)
	s.removed, s.added = painted(red, s.removed), painted(green, s.added)
	s.statuses = map[Status]wrap{
		Fail: painted(red, wrap{}), Review: painted(yellow, wrap{}), Unknown: painted(purple, wrap{}),
		Pass: painted(green, wrap{}), Skipped: s.faint,
	}
	return s
}

func markdownStyle() style {
	bold := wrap{"**", "**"}
	return style{
		text: escape, hasLinks: true, statuses: map[Status]wrap{Fail: bold, Review: bold, Unknown: bold, Pass: bold, Skipped: bold},
		title: wrap{"## ", "\n"}, heading: wrap{"\n### ", "\n"}, item: wrap{"- ", ""}, detail: wrap{"  - ", ""},
		removed: wrap{"~~", "~~"}, added: bold, marked: bold, strong: bold,
	}
}

// writer collects lines in a style.
type writer struct {
	style
	out strings.Builder
	// quotedPlaces has those whose line the present cause has shown.
	quotedPlaces map[Place]bool
}

// line also defuses "##[", which a CI log obeys anywhere in a line. Every line
// starts with words of ours, so "::" never leads one.
func (w *writer) line(as wrap, text string) {
	w.out.WriteString(strings.ReplaceAll(as.around(text), "##[", "## [") + "\n")
}

func (w *writer) labelled(label, text string) { w.line(w.detail, w.faint.around(label)+" "+text) }

func (s style) status(status Status, label string) string {
	return s.statuses[status].around(fmt.Sprintf("%-*s", s.statusWidth, label))
}

func (s style) clipped(text string, limit int) string { return s.text(clip(oneLine(text), limit)) }

// excerpt marks the words that a place is about.
func (s style) excerpt(place Place) string {
	var out string
	for i, part := range place.parts() {
		text := s.text(part)
		if i == 1 {
			text = s.marked.around(text)
		}
		// text drops the spaces at a part's ends.
		out += part[:len(part)-len(strings.TrimLeft(part, " "))] + text + part[len(strings.TrimRight(part, " ")):]
	}
	return out
}
