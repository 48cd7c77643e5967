package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/base/release"
	"reverify/internal/changelog"
	"reverify/reports"
)

// judgeVersion reads the name's own passage.
func judgeVersion(c Claim, p *page) []finding {
	var found []finding
	add := func(version string, s sentence, w weight) {
		f := finding{status: reports.Pass, got: reports.Scalar(version), passage: s, weight: w}
		if f.message = fmt.Sprintf("the docs date `%s` to %s", c.Name, version); release.Compare(version, c.Version) != 0 {
			f.status, f.message = reports.Fail, f.message+", not "+c.Version
		}
		found = append(found, f)
	}
	for _, e := range p.entriesFor(c.Name, c.Section) {
		if version, s := e.arrival(); version != "" {
			add(version, e.quoting(s), inEntry)
		}
	}
	for i, b := range p.blocks() {
		if b.Kind == markdown.Code || !inSection(b, c.Section) || !strings.Contains(p.folded().block(i), fold(c.Name)) {
			continue
		}
		for _, d := range datesBeside(b, c.Name) {
			if d.isOwn {
				add(d.version, d.sentence, inProse)
			} else if release.Compare(d.version, c.Version) == 0 {
				message := fmt.Sprintf("the docs name `%s` beside %s, but do not say that it arrived then", c.Name, d.version)
				found = append(found, finding{status: reports.Review, message: message, passage: d.sentence, weight: aside})
			}
		}
	}
	// A name is in many sentences with many versions; the earliest is its arrival.
	if found = heaviest(found); len(found) > 1 && found[0].weight == inProse {
		return []finding{slices.MinFunc(found, func(a, b finding) int { return release.Compare(a.got.String(), b.got.String()) })}
	}
	return found
}

func names(text, name string) bool {
	switch {
	case strings.Contains(name, " "):
		return hasPhrase(text, name)
	case isPlainWord(name) && name == strings.ToLower(name):
		return inCodeSpan(text, name)
	}
	return nameIndex(text, name) >= 0
}

// checkVersion takes either source: the docs drop old notes, and some facts never reach the changelog.
func (k *Checker) checkVersion(c Claim) verdict {
	log, logErr := k.log()
	first, entry, logged := earliestEntry(log, c.Name)
	fromLog := verdict{
		status: reports.Pass, got: reports.Scalar(first), passage: entry.Text,
		message:  fmt.Sprintf("the changelog first names `%s` in %s", c.Name, first),
		evidence: []reports.Evidence{{Source: "changelog " + first, Line: entry.Line, Text: entry.Text, URL: k.Changelog.URL}},
	}
	if logged && release.Compare(first, c.Version) == 0 {
		return k.Docs.unlessDatedEarlier(c, fromLog)
	}
	v := k.Docs.search(c, judgeVersion)
	isEveryday := isPlainWord(c.Name) || strings.Contains(c.Name, " ")
	switch {
	case v.status == reports.Pass && logged && !isEveryday && release.Compare(first, c.Version) < 0:
		// The passage may date a later change to something that was there already.
		if arrival().MatchString(strings.TrimPrefix(v.passage, "`"+c.Name+"`: ")) {
			return disagreement(v, fromLog)
		}
	case v.status == reports.Pass || v.status == reports.Unknown:
		return v
	case logErr != nil:
		return unknown("the changelog was not read", "the changelog was not read: "+logErr.Error(), "run again when it can be read")
	case !logged && v.passage == "":
		return verdict{status: reports.Review, message: fmt.Sprintf("neither the changelog nor the docs say when `%s` arrived", c.Name),
			next: "use words that the changelog uses as the name, or drop the version from the article"}
	case !logged || isEveryday && v.passage != "":
		return v
	}
	fromLog.status, fromLog.message = reports.Fail, fromLog.message+", not "+c.Version
	if v.passage != "" {
		fromLog.evidence = append(fromLog.evidence, v.evidence...)
	}
	return fromLog
}

// unlessDatedEarlier keeps a late first mention in the changelog from confirming what the name's own entry contradicts.
func (d *Docs) unlessDatedEarlier(c Claim, fromLog verdict) verdict {
	own := d.pages[d.Slug(c.Page)]
	if own == nil || own.failure() != nil || isHistoryPage(own.Slug) {
		return fromLog
	}
	for _, f := range own.judged(c, judgeVersion) {
		if f.weight == inEntry && release.Compare(f.got.String(), c.Version) < 0 {
			return disagreement(combine([]finding{f}), fromLog)
		}
	}
	return fromLog
}

func disagreement(fromDocs, fromLog verdict) verdict {
	return verdict{
		status: reports.Review, passage: fromDocs.passage, evidence: slices.Concat(fromDocs.evidence, fromLog.evidence),
		message: fmt.Sprintf("the docs give %s, but %s", fromDocs.got, fromLog.message),
		next:    "read both; if the article is about a later change, name that change in a few words",
	}
}

func earliestEntry(log changelog.Log, name string) (version string, entry changelog.Entry, found bool) {
	hint := name
	if strings.Contains(name, " ") {
		hint = strings.TrimSpace(slices.MaxFunc(append(keyWords(name), ""), func(a, b string) int { return len(a) - len(b) }))
	}
	for _, r := range slices.Backward(log) {
		for _, e := range r.Entries {
			mayName := strings.Contains(e.Text, hint) || hint != name && strings.Contains(strings.ToLower(e.Text), hint)
			if mayName && names(e.Text, name) {
				return r.Version, e, true
			}
		}
	}
	return "", changelog.Entry{}, false
}
