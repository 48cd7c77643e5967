package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/internal/names"
	"reverify/reports"
)

var nameKind = kind{required: []string{"name"}, optional: []string{"absent"}, byDocs: judgeName, byBuild: nameInBuild}

func notInDocs(c Claim) string { return fmt.Sprintf("`%s` is not in the docs", c.Name) }

func judgeName(k *Checker, c Claim) verdict {
	v := k.Docs.search(c, readName, notInDocs(c))
	if c.Absent {
		return k.Docs.absence(c, v)
	}
	v.onlyNames = english.Subject(c.Name)
	return v
}

func readName(c Claim, p *docpage.Page) []reading {
	var found []reading
	for _, e := range p.Entries(c.Name, c.Section) {
		standing, passage := e.Standing()
		found = append(found, standingOf(c, standing, passage, inEntry))
	}
	if len(found) > 0 {
		return found
	}
	prose, code := p.Mentions(c.Name, c.Section)
	if len(prose) == 0 && len(code) > 0 && !english.IsPlainWord(c.Name) {
		r := standingOf(c, docpage.InUse, code[0], inPassing)
		r.message += " in code"
		return []reading{r}
	}
	var hedged []reading
	for _, s := range prose {
		standing := docpage.StandingInProse(s.Text, c.Name)
		isCurrent := names.Has(english.Current(s.Text), c.Name)
		switch {
		case standing == docpage.Retired || docpage.ShowsInUse(s.Text, c.Name):
			found = append(found, standingOf(c, standing, s, inProse))
		case !isCurrent && english.Has(s.Text, english.Past):
			message := fmt.Sprintf("`%s` occurs only in a remark about the past", c.Name)
			hedged = append(hedged, reading{status: reports.Fail, message: message, passage: s, doubtsName: true})
		default:
			hedged = append(hedged, standingOf(c, docpage.InDoubt, s, inPassing))
		}
	}
	// Prose that only retires a name leaves the last word to its entry, wherever that is now.
	if !slices.ContainsFunc(found, func(r reading) bool { return r.status == reports.Pass }) {
		for i := range found {
			found[i].weight = inPassing
		}
	}
	return append(found, hedged...)
}

func standingOf(c Claim, standing docpage.Standing, passage docpage.Sentence, w weight) reading {
	r := reading{passage: passage, weight: w, doubtsName: standing != docpage.InUse}
	switch standing {
	case docpage.InUse:
		r.status, r.message = reports.Pass, fmt.Sprintf("`%s` is documented", c.Name)
	case docpage.InDoubt:
		r.status, r.message = reports.Review, fmt.Sprintf("whether `%s` is still in use could not be read", c.Name)
	case docpage.Retired:
		r.status, r.got = reports.Fail, reports.Scalar("not in use")
		r.message = fmt.Sprintf("`%s` is marked removed, renamed, deprecated or without effect", c.Name)
	}
	return r
}

// readEntries reads what each entry of the claim's name gives, and reports those that are not in use. what is the
// thing sought, for a page that has the name and does not give that.
func readEntries(c Claim, p *docpage.Page, what string, read func(docpage.Definition) []reading) []reading {
	var found []reading
	entries := p.Entries(c.Name, c.Section)
	isAnySilent := false
	for _, e := range entries {
		standing, passage := e.Standing()
		if standing == docpage.InUse {
			given := read(e)
			found, isAnySilent = append(found, given...), isAnySilent || len(given) == 0
			continue
		}
		r := standingOf(c, standing, passage, inEntry)
		if strings.Contains(strings.ToLower(passage.Text), "deprecated") {
			r.status = reports.Review // it may still work as claimed
		}
		found = append(found, r)
	}
	for i, r := range found {
		if isAnySilent && isFail(r) {
			found[i].status, found[i].message = reports.Review, r.message+", but the name has another entry, which may be meant"
		}
	}
	if len(found) > 0 {
		return found
	}
	unread := reading{status: reports.Review, message: fmt.Sprintf("no %s of `%s` could be read in the docs", what, c.Name)}
	if len(entries) > 0 {
		unread.passage, unread.isSilentEntry = entries[0].Passage(), true
	} else if prose, _ := p.Mentions(c.Name, c.Section); len(prose) > 0 {
		unread.passage = prose[0]
	} else {
		return nil
	}
	return []reading{unread}
}

// absence turns the verdict on a name round. It needs every page, as any of them could document the name.
func (d *Docs) absence(c Claim, v verdict) verdict {
	if v.status == reports.Fail && d.Complete && !strings.Contains(d.Slug(c.Page), "://") {
		if _, unread := d.elsewhere(c, readName, nil); len(unread) > 0 {
			return notProven(unread)
		}
	}
	switch {
	case v.status == reports.Pass:
		v.status, v.message, v.movedTo = reports.Fail, fmt.Sprintf("`%s` is documented now", c.Name), ""
		v.got = reports.Scalar("documented")
	case v.status == reports.Fail:
		v.status, v.got = reports.Pass, reports.Value{}
	case v.isSilent:
		v = verdict{status: reports.Pass, message: fmt.Sprintf("`%s` is not documented", c.Name)}
	}
	return v
}

// nameInBuild never refutes a name that is not listed, as the build hides some flags and commands.
func nameInBuild(k *Checker, c Claim) verdict {
	d, declared := k.declaration(c)
	if !declared || c.Absent {
		return verdict{}
	}
	v := verdict{status: reports.Pass, message: fmt.Sprintf("the build has `%s` in its %s", c.Name, d.Source)}
	v.evidence = k.buildEvidence(strings.TrimSuffix(c.Name+": "+d.Description, ": "))
	switch standing, _ := docpage.Described(c.Name, d.Description).Standing(); standing {
	case docpage.InDoubt:
		return verdict{}
	case docpage.Retired:
		v.status, v.got = reports.Fail, reports.Scalar("not in use")
		v.message = fmt.Sprintf("the build marks `%s` deprecated or without effect", c.Name)
	}
	return v
}
