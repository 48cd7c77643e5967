package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/release"
	"reverify/internal/changelog"
	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/reports"
)

var versionKind = kind{required: []string{"name", "version"}, byDocs: judgeVersion}

// judgeVersion takes either source: the docs drop old notes, and some facts never reach the changelog.
func judgeVersion(k *Checker, c Claim) verdict {
	log, logErr := changelog.Parse(k.Changelog.Text)
	logErr = cmp.Or(k.Changelog.Err, logErr)
	notes := notesNaming(log, c.Name)
	byLog := k.dateByLog(c, notes)
	if byLog.status == reports.Pass {
		return k.Docs.unlessDatedOtherwise(c, byLog)
	}
	byDocs := k.Docs.search(c, readVersion, "")
	switch {
	case byDocs.status == reports.Pass && contradicts(notes, c):
		return disagreement(byDocs, byLog)
	case byDocs.status == reports.Pass || byDocs.status == reports.Unknown:
		return byDocs
	case logErr != nil:
		return unknown("the changelog was not read", "the changelog was not read: "+logErr.Error(),
			"run again when it can be read")
	case len(notes) == 0 && byDocs.isSilent:
		return verdict{status: reports.Review,
			message: fmt.Sprintf("neither the changelog nor the docs say when `%s` arrived", c.Name),
			next:    "use words that the changelog uses as the name, or drop the version from the article"}
	case len(notes) == 0:
		return byDocs
	case byDocs.isSilent:
		return byLog
	case byLog.status == reports.Fail:
		byLog.evidence = append(byLog.evidence, byDocs.evidence...)
		return byLog
	}
	byDocs.evidence = append(byDocs.evidence, byLog.evidence...)
	// The docs may date a later change to something that the changelog had before.
	if release.Compare(notes[0].release, byDocs.got.String()) < 0 {
		byDocs.status = reports.Review
	}
	return byDocs
}

// note is a release note that has the claim's name.
type note struct {
	changelog.Note
	release string
	role    docpage.Role
}

// notesNaming returns them oldest first, and within a release the one that says most first.
func notesNaming(log changelog.Log, name string) []note {
	// Most notes are ruled out by the longest word alone.
	longest := slices.MaxFunc(append(english.NameWords(name), ""), func(a, b string) int { return len(a) - len(b) })
	isPhrase := strings.Contains(name, " ")
	var notes []note
	for _, r := range slices.Backward(log) {
		first := len(notes)
		for _, e := range r.Entries {
			if (!isPhrase || strings.Contains(strings.ToLower(e.Text), longest)) && english.Names(e.Text, name) {
				notes = append(notes, note{e, r.Version, docpage.RoleInNote(e.Text, name)})
			}
		}
		slices.SortStableFunc(notes[first:], func(a, b note) int { return cmp.Compare(b.role, a.role) })
	}
	return notes
}

// mayBeAnother is true of a name that the changelog may use for something else.
func mayBeAnother(name string) bool { return english.IsPlainWord(name) || strings.Contains(name, " ") }

// mayMeanAnother is false of a few words that the note sets as code, as they are then a command.
func (n note) mayMeanAnother(name string) bool {
	return mayBeAnother(name) && (english.IsPlainWord(name) || !strings.Contains(n.Text, "`"+name))
}

func (k *Checker) dateByLog(c Claim, notes []note) verdict {
	if len(notes) == 0 {
		return verdict{}
	}
	first := notes[0]
	v := verdict{status: reports.Review, got: reports.Scalar(first.release), passage: first.Text}
	v.message = fmt.Sprintf("the changelog first names `%s` in %s", c.Name, first.release)
	v.evidence = []reports.Evidence{
		{Source: "changelog " + first.release, Line: first.Line, Text: first.Text, URL: k.Changelog.URL},
	}
	// A name can be used again, for the same flag of another command or for a command that comes back.
	isBroughtIn := slices.ContainsFunc(notes, func(n note) bool {
		return n.role == docpage.Introduces && release.Compare(n.release, c.Version) == 0
	})
	switch order := release.Compare(first.release, c.Version); {
	case order == 0 && isBroughtIn:
		v.status, v.message = reports.Pass, fmt.Sprintf("the changelog brings `%s` in with %s", c.Name, first.release)
	case order >= 0 && first.role != docpage.Introduces:
		v.message += ", in a note that does not say that it arrived then"
	case isBroughtIn || first.mayMeanAnother(c.Name):
		v.message += ", perhaps for something else"
	default:
		v.status, v.message = reports.Fail, v.message+", not "+c.Version
	}
	return v
}

// contradicts reports whether the changelog shows that the name was there before the claimed version, or came later.
func contradicts(notes []note, c Claim) bool {
	if len(notes) == 0 || notes[0].mayMeanAnother(c.Name) {
		return false
	}
	order := release.Compare(notes[0].release, c.Version)
	return order < 0 || order == 0 && notes[0].role == docpage.Presupposes
}

func readVersion(c Claim, p *docpage.Page) []reading {
	var found []reading
	add := func(d docpage.Date, w weight) {
		r := reading{status: reports.Pass, got: reports.Scalar(d.Version), passage: d.Passage, weight: w}
		r.message = fmt.Sprintf("the docs date `%s` to %s", c.Name, d.Version)
		switch agrees := release.Compare(d.Version, c.Version) == 0; {
		case !d.IsArrival && !agrees:
			return
		case !d.IsArrival:
			r.status, r.weight = reports.Review, inPassing
			r.message = fmt.Sprintf("the docs name `%s` beside %s, but do not say that it arrived then", c.Name, d.Version)
		case !agrees:
			r.status, r.message = reports.Fail, r.message+", not "+c.Version
		}
		r.isProse = w == inProse
		found = append(found, r)
	}
	for _, e := range p.Entries(c.Name, c.Section) {
		if d, dated := e.Arrival(); dated {
			add(d, inEntry)
		}
	}
	for _, d := range p.Dates(c.Name, c.Section) {
		add(d, inProse)
	}
	if slices.ContainsFunc(found, func(r reading) bool { return !isFail(r) }) {
		// The page has the claimed version too, so the entry that refutes it may be of another thing with that name.
		for i := range found {
			if isFail(found[i]) && found[i].weight == inEntry {
				found[i].status = reports.Review
			}
		}
	}
	found = heaviest(found)
	if len(found) > 1 && found[0].weight == inProse {
		// A name is in many sentences with many versions; the earliest is its arrival.
		byVersion := func(a, b reading) int { return release.Compare(a.got.String(), b.got.String()) }
		return []reading{slices.MinFunc(found, byVersion)}
	}
	return found
}

// unlessDatedOtherwise keeps the changelog from confirming what the name's own entry contradicts.
func (d *Docs) unlessDatedOtherwise(c Claim, byLog verdict) verdict {
	own := d.cited(c)
	if own == nil || own.Err() != nil {
		return byLog
	}
	for _, r := range reader(readVersion).on(c, own) {
		if r.weight == inEntry && r.status != reports.Pass && (mayBeAnother(c.Name) || release.Before(r.got.String(), c.Version)) {
			return disagreement(combine([]reading{r}), byLog)
		}
	}
	return byLog
}

func disagreement(byDocs, byLog verdict) verdict {
	return verdict{
		status: reports.Review, passage: byDocs.passage, evidence: slices.Concat(byDocs.evidence, byLog.evidence),
		message: fmt.Sprintf("the docs give %s, but the changelog first names it in %s", byDocs.got, byLog.got),
		next:    "read both; if the article is about a later change, name that change in a few words",
	}
}
