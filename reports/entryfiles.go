package reports

import (
	"cmp"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/internal/base/plural"
	"reverify/internal/stepname"
)

// maxEntryLines bounds one list of line numbers.
const maxEntryLines = 12

const noFile = "With no line to edit"

// state says how a finding stands at the end of the round, in the entry's words.
func (result Result) state() string {
	switch {
	case result.Done == "accepted":
		return "kept"
	case result.Done == "" && result.Relation == string(compare.Present):
		return "merged"
	}
	return cmp.Or(result.Done, "open")
}

// restates holds for stale prose whose lines a change of its cause has too, and that ended in the same way.
func (result Result) restates(cause []Result) bool {
	changes := filter(cause, func(r Result) bool { return r.Step == stepname.Probe && r.state() == result.state() })
	lines := mapped(placesOf(changes), Place.label)
	isOwn := func(place Place) bool { return !slices.Contains(lines, place.label()) }
	return result.Fix != nil && result.Fix.Prose && !slices.ContainsFunc(result.Places, isOwn)
}

// findingBullets states each finding once, under the file that leads it, with what became of each of its lines.
func (w entryWriter) findingBullets() []string {
	found := filter(slices.Concat(w.Results, w.Closed), func(result Result) bool {
		return (result.Status.IsFinding() || result.isUpstreamEdit()) && (result.Step != stepname.Hooks || result.Waived != "")
	})
	stamped := filter(found, func(result Result) bool { return result.Step == stepname.Versions && result.Done != "" })
	found = filter(found, func(result Result) bool { return result.Step != stepname.Versions })
	type statement struct{ lead, text string }
	var statements []statement
	for _, cause := range bySubject(found) {
		// A note that explains another finding only dates it.
		told := filter(cause, func(result Result) bool { return !result.isNote() || cause[0].isNote() })
		if edits := filter(told, Result.isUpstreamEdit); len(edits) > 0 {
			statements = append(statements, statement{leadOf(edits), w.override(edits)})
		}
		others := filter(told, func(result Result) bool { return !result.isUpstreamEdit() && !result.restates(told) })
		for _, same := range groupBy(others, func(result Result) string { return result.Step + w.inBrief(result) }) {
			statements = append(statements, statement{leadOf(same), w.finding(same, cause)})
		}
	}
	var bullets []string
	statements = first(statements, func(s statement) bool { return s.lead != noFile })
	for _, same := range groupBy(statements, func(s statement) string { return s.lead }) {
		texts := mapped(same, func(s statement) string { return s.text })
		bullets = append(bullets, same[0].lead+": "+inSentences(capped(texts, w.items, "more findings")))
	}
	bullets = capped(bullets, 4*w.items, "more files have findings.")
	if len(stamped) > 0 {
		names := w.names(byFile(placesOf(stamped)))
		bullets = append(bullets, names+": the version line moved to "+escape(stamped[0].Want.String())+".")
	}
	return bullets
}

func leadOf(results []Result) string {
	files := byFile(placesOf(results))
	switch len(files) {
	case 0:
		return noFile
	case 1:
		return codeSpan(files[0].File)
	}
	return codeSpan(files[0].File) + " and " + plural.Count(len(files)-1, "more file")
}

func (w entryWriter) names(files []fileLines) string {
	return plural.Some(mapped(files, func(file fileLines) string { return codeSpan(file.File) }), 2*w.items)
}

// finding takes the results that say the same, one for each way in which the finding ended.
func (w entryWriter) finding(same, cause []Result) string {
	said := escape(w.inBrief(same[0]))
	// A note on something that is broken need not be what broke it.
	dated := slices.IndexFunc(cause, func(r Result) bool { return r.Release != "" && (!r.isNote() || same[0].UntilAccepted) })
	if dated >= 0 && !same[0].isNote() && !strings.Contains(said, cause[dated].Release) {
		said = "since " + escape(cause[dated].Release) + ", " + said
	}
	var states []string
	isSpread := len(byFile(placesOf(same))) > 1
	for _, ended := range groupBy(same, Result.state) {
		var where []string
		for _, alike := range groupBy(byFile(placesOf(ended)), func(f fileLines) string { return f.inWords(maxEntryLines) }) {
			lines := alike[0].inWords(maxEntryLines)
			if isSpread {
				lines = w.names(alike) + inBrackets(lines)
			}
			where = append(where, lines)
		}
		state := ended[0].state()
		if state == "kept" && where == nil {
			continue
		}
		if ended[0].Waived != "" {
			state += " as " + quotation(ended[0].Waived, maxQuote)
		}
		states = append(states, strings.TrimSuffix(state+": "+plural.Some(where, 2*w.items), ": "))
	}
	if i := slices.IndexFunc(same, func(r Result) bool { return r.Done == "fixed" && r.Fix != nil }); i >= 0 {
		states = append(states, "the fix was to "+escape(same[i].Fix.Summary))
	}
	if isSpread {
		return inSentences(append([]string{said}, states...))
	}
	return strings.TrimSuffix(said, ".") + inBrackets(strings.Join(states, "; "))
}

func (w entryWriter) inBrief(result Result) string {
	if !result.isNote() {
		return clip(oneLine(result.Message), 2*w.quote)
	}
	// A note such as "Added a flag" follows its release as one sentence.
	note := strings.TrimSuffix(clip(oneLine(result.Evidence[0].Text), w.quote), ".")
	if verb, rest, _ := strings.Cut(note, " "); strings.HasSuffix(verb, "ed") {
		return result.Release + " " + strings.ToLower(verb) + " " + rest
	}
	return result.Release + " notes “" + note + "”"
}

func inBrackets(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

// override counts the changes to a bundled text, and quotes the largest new words of each.
func (w entryWriter) override(edits []Result) string {
	sentences := []string{"the bundled text changed in " + plural.Count(len(edits), "place")}
	for _, same := range groupBy(edits, fateOf) {
		var each []string
		for _, edit := range same {
			source := distinct([]string{escape(edit.Release), byFile(edit.Places)[0].inWords(1)})
			each = append(each, w.gist(edit)+inBrackets(strings.Join(source, ", ")))
		}
		sentences = append(sentences, fateOf(same[0])+": "+strings.Join(capped(each, 2*w.items, "more"), "; "))
	}
	return inSentences(sentences)
}

// fateOf says what became of a change to a bundled text. Words of the user's own may or may not follow it.
func fateOf(edit Result) string {
	switch state := edit.state(); {
	case state == "open":
		return "Still open"
	case state == "kept" && edit.Relation == string(compare.Conflict) && edit.Override != "":
		return "Left in the override's own words"
	case state == "kept":
		return "Not adopted"
	}
	return "Merged"
}

// gist quotes the sentence that gained the most words, or says what was removed.
func (w entryWriter) gist(edit Result) string {
	if edit.New == "" {
		return quotation(edit.Old, w.quote) + " removed"
	}
	best, gain := edit.New, 0
	for _, c := range compare.Diff(edit.Old, edit.New) {
		added := 0
		for _, span := range compare.Words(c.Old, c.New) {
			if span.Changed() {
				added += len(span.New)
			}
		}
		if added > gain {
			best, gain = c.New, added
		}
	}
	return quotation(best, w.quote)
}
