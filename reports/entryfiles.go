package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/internal/base/plural"
	"reverify/internal/stepname"
)

// change is one cause of a round, with its results whether open or closed.
type change struct{ results []Result }

// The states of a change in a file, as the entry words them.
const (
	stillOpen = "open"
	merged    = "merged"
	edited    = "edited"
	accepted  = "accepted"
)

func (result Result) state() string {
	switch {
	case result.Done != "":
		return result.Done
	case result.Relation == string(compare.Present):
		return merged
	}
	return stillOpen
}

// changes returns the round's causes, and the number of release notes that it leaves out.
func (r Report) changes(d detail) (all []change, moreNotes int) {
	results := filter(slices.Concat(r.Results, r.Closed), func(result Result) bool {
		isLagging := result.Step == stepname.Versions && result.Done == ""
		return (result.Status.IsFinding() || result.isUpstreamEdit()) && !isLagging && !result.isSuite()
	})
	var notes []change
	for _, group := range bySubject(results) {
		if group[0].isNote() {
			for _, note := range group {
				notes = append(notes, change{[]Result{note}})
			}
		} else {
			all = append(all, change{group})
		}
	}
	slices.SortStableFunc(all, func(a, b change) int { return a.results[0].distance() - b.results[0].distance() })
	shown := min(len(notes), d.notes)
	return append(all, notes[:shown]...), len(notes) - shown
}

// places leaves out those of a note, which are only near it. A note by itself has its nearest, if it is about a
// name in use or led to an edit.
func (c change) places() []Place {
	lead := c.results[0]
	switch {
	case !lead.isNote():
		return placesOf(filter(c.results, func(result Result) bool { return !result.isNote() }))
	case lead.Subject == "" && lead.Done != edited:
		return nil
	}
	return lead.Places[:min(len(lead.Places), 1)]
}

// isOnlyRecorded is true of a change with no line to edit and nothing left to do but read it.
func (c change) isOnlyRecorded() bool {
	return len(c.places()) == 0 && (c.results[0].isNote() || c.state() != stillOpen)
}

func (c change) state() string {
	if slices.ContainsFunc(c.results, func(result Result) bool { return result.state() == stillOpen }) {
		return stillOpen
	}
	return c.results[0].state()
}

// release is known for a change that a note tells of. A note on something that is broken need not be what broke it.
func (c change) release() string {
	for _, result := range c.results {
		if result.Release != "" && (c.results[0].UntilAccepted || !result.isNote()) {
			return result.Release
		}
	}
	return ""
}

// statement says what changed upstream, and in which release.
func (c change) statement(d detail) string {
	lead := c.results[0]
	if lead.isNote() {
		return escape(lead.inBrief(d))
	}
	said := escape(lead.inBrief(d))
	if release := c.release(); release != "" && !strings.Contains(said, release) {
		said = "since " + escape(release) + ", " + said
	}
	return said
}

func (result Result) inBrief(d detail) string {
	if result.isNote() {
		return result.Release + " " + asPredicate(clip(oneLine(result.Evidence[0].Text), d.quote))
	}
	return clip(oneLine(result.Message), 2*d.quote)
}

// asPredicate lets a note such as "Added a flag" follow its release as one sentence.
func asPredicate(note string) string {
	note = strings.TrimSuffix(note, ".")
	verb, rest, _ := strings.Cut(note, " ")
	if strings.HasSuffix(verb, "ed") {
		return strings.ToLower(verb) + " " + rest
	}
	return "notes “" + note + "”"
}

// fileBullets gives one bullet a file. Files that would read the same share one.
func fileBullets(changes []change, d detail) []string {
	type bullet struct{ file, text string }
	inFile := map[string][]change{}
	var order []string
	var unplaced []string
	for _, c := range changes {
		files := byFile(c.places())
		for _, file := range files {
			inFile[file.File], order = append(inFile[file.File], c), append(order, file.File)
		}
		if len(files) == 0 && !c.isOnlyRecorded() {
			unplaced = append(unplaced, c.statement(d))
		}
	}
	var bullets []bullet
	w := bulletWriter{detail: d, stated: map[string]bool{}}
	for _, file := range distinct(order) {
		bullets = append(bullets, bullet{file, w.write(file, inFile[file])})
	}
	var written []string
	for _, same := range groupBy(bullets, func(b bullet) string { return b.text }) {
		var names []string
		for _, b := range same {
			names = append(names, codeSpan(b.file))
		}
		written = append(written, shortList(names, 2*d.items)+": "+same[0].text)
	}
	written = capped(written, 4*d.items, "more files have findings.")
	if len(unplaced) > 0 {
		written = append(written, "Open, with no line to edit: "+sentence(strings.Join(capped(unplaced, d.items, "more"), "; ")))
	}
	return written
}

// bulletWriter states a cause in full once, and refers to it by its subject in later files.
type bulletWriter struct {
	detail
	stated map[string]bool
}

func (w bulletWriter) write(file string, changes []change) string {
	var sentences []string
	for _, c := range changes {
		here := filter(c.results, func(result Result) bool {
			return slices.ContainsFunc(result.Places, func(p Place) bool { return p.File == file })
		})
		switch {
		case c.results[0].isNote():
			sentences = append(sentences, c.statement(w.detail)+inBrackets(stateIn(file, here))+".")
		case c.results[0].Step == stepname.Versions:
			sentences = append(sentences, "the version line moved to "+escape(c.results[0].Want.String())+".")
		case slices.ContainsFunc(here, func(r Result) bool { return r.Step == stepname.Compare && r.Status != Fail }):
			sentences = append(sentences, w.override(file, here))
		default:
			sentences = append(sentences, w.cause(file, c, filter(here, func(result Result) bool { return !result.isNote() })))
		}
	}
	sentences = capped(sentences, w.items, "more findings.")
	return inSentences(sentences)
}

func inBrackets(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

func (w bulletWriter) cause(file string, c change, here []Result) string {
	lead := c.results[0]
	said := []string{c.statement(w.detail)}
	if w.stated[lead.Subject] {
		said[0] = "the same change to " + codeSpan(lead.Subject)
	}
	w.stated[lead.Subject] = lead.Subject != ""
	for _, result := range here {
		// What a change broke is particular to the file.
		if result.Message != lead.Message && (result.Status == Fail || result.Step == stepname.Setup) {
			said = append(said, escape(result.inBrief(w.detail)))
		}
	}
	return strings.Join(capped(distinct(said), w.items, "more"), "; ") + inBrackets(stateIn(file, here)) + "."
}

// maxEntryLines bounds one list of line numbers.
const maxEntryLines = 12

// stateIn says how results stand in a file, such as "edited: line 3; open: lines 8, 9".
func stateIn(file string, results []Result) string {
	var states []string
	for _, same := range groupBy(results, Result.state) {
		state := strings.Replace(same[0].state(), accepted, "kept", 1)
		for _, lines := range byFile(filter(placesOf(same), func(p Place) bool { return p.File == file })) {
			states = append(states, strings.TrimSuffix(state+": "+lines.inWords(maxEntryLines), ": "))
		}
	}
	return strings.Join(states, "; ")
}

// override counts the changes to a bundled text, and quotes the largest new words of each.
func (w bulletWriter) override(file string, results []Result) string {
	edits := filter(results, Result.isUpstreamEdit)
	var sentences []string
	if len(edits) > 0 {
		sentences = append(sentences, fmt.Sprintf("the bundled text changed in %s.", plural.Count(len(edits), "place")))
	}
	for _, same := range groupBy(edits, fateOf) {
		var each []string
		for _, edit := range same {
			source := distinct([]string{escape(edit.Release), byFile(edit.Places)[0].inWords(1)})
			each = append(each, w.gist(edit)+inBrackets(strings.Join(source, ", ")))
		}
		sentences = append(sentences, fateOf(same[0])+": "+strings.Join(capped(each, 2*w.items, "more"), "; ")+".")
	}
	others := filter(results, func(result Result) bool { return !result.isUpstreamEdit() && !result.isNote() })
	for _, same := range groupBy(others, func(result Result) string { return result.Message + result.state() }) {
		sentences = append(sentences, escape(same[0].inBrief(w.detail))+inBrackets(stateIn(file, same))+".")
	}
	return inSentences(sentences)
}

// fateOf says what became of a change to a bundled text. Words of the user's own may or may not follow it.
func fateOf(edit Result) string {
	switch state := edit.state(); {
	case state == stillOpen:
		return "Still open"
	case state == accepted && edit.Override != "":
		return "Left in the override's own words"
	case state == accepted:
		return "Not adopted"
	}
	return "Merged"
}

// gist quotes the sentence that gained the most words, or says what was removed.
func (w bulletWriter) gist(edit Result) string {
	best, gain := "", 0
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
	if best == "" && edit.New == "" {
		return quotation(edit.Old, w.quote) + " removed"
	}
	return quotation(cmp.Or(best, edit.New), w.quote)
}
