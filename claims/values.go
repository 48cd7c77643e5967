package claims

import (
	"fmt"
	"strings"

	"reverify/internal/docs/docpage"
	"reverify/reports"
)

var valuesKind = kind{
	required: []string{"name", "values"},
	optional: []string{"complete"},
	byDocs:   func(k *Checker, c Claim) verdict { return k.Docs.search(c, readValues, notInDocs(c)) },
	byBuild:  valuesInBuild,
}

func readValues(c Claim, p *docpage.Page) []reading {
	return readEntries(c, p, "values", func(e docpage.Definition) []reading { return compareValues(c, e.Values()) })
}

func compareValues(c Claim, v docpage.Values) []reading {
	if len(v.Allowed) == 0 {
		return nil
	}
	r := reading{got: reports.List(v.Allowed), passage: v.Passage, weight: inEntry}
	r.status, r.message = compareSets("`"+c.Name+"`", c.Values, v.Allowed, c.Complete)
	unlisted := docpage.Without(c.Values, v.Allowed)
	unexplained := docpage.Without(unlisted, v.Mentioned)
	isRefuted := v.Closed && len(unexplained) > 0 || len(docpage.Without(unexplained, v.Refused)) < len(unexplained)
	switch {
	case len(unlisted) > 0 && !isRefuted:
		r.status = reports.Review
		r.message = fmt.Sprintf("whether `%s` takes %s could not be read in its entry", c.Name, strings.Join(unlisted, ", "))
	case r.status == reports.Pass && c.Complete && !v.Closed:
		r.status, r.message = reports.Review, r.message+", but whether it takes no others could not be read"
	}
	return []reading{r}
}

func compareSets(subject string, claimed, allowed []string, complete bool) (reports.Status, string) {
	if absent := docpage.Without(claimed, allowed); len(absent) > 0 {
		return reports.Fail,
			fmt.Sprintf("%s has %s, and not %s", subject, strings.Join(allowed, ", "), strings.Join(absent, ", "))
	}
	if extra := docpage.Without(allowed, claimed); complete && len(extra) > 0 {
		return reports.Fail, fmt.Sprintf("%s also has %s", subject, strings.Join(extra, ", "))
	}
	return reports.Pass, fmt.Sprintf("%s has %s", subject, strings.Join(claimed, ", "))
}

func valuesInBuild(k *Checker, c Claim) verdict {
	d, declared := k.declaration(c)
	if !declared || len(d.Values) == 0 {
		return verdict{}
	}
	if own := k.Docs.cited(c); own != nil && !k.citesSettings(c) && c.Name[0] != '-' && len(own.Entries(c.Name, "")) > 0 {
		return verdict{} // a field of that page's own, which only shares the key's name
	}
	v := verdict{got: reports.List(d.Values), evidence: k.buildEvidence(c.Name + ": " + strings.Join(d.Values, ", "))}
	subject := fmt.Sprintf("in the build's %s, `%s`", d.Source, c.Name)
	v.status, v.message = compareSets(subject, c.Values, d.Values, c.Complete)
	if !d.Exhaustive && (c.Complete && v.status == reports.Pass || len(docpage.Without(c.Values, d.Values)) > 0) {
		return verdict{}
	}
	return v
}
