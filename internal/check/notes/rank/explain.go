package rank

import (
	"slices"
	"strings"

	"reverify/reports"
)

// explainingWeight is what an entry must share with a finding, besides its name, to be about the same thing.
const explainingWeight = 6

// Explain finds the entry behind each finding of another step, which then leads and has the finding's subject.
func (r Ranking) Explain(results []reports.Result) {
	if len(r.candidates) == 0 {
		return
	}
	byName := map[string][]*candidate{}
	for _, c := range r.candidates {
		for _, name := range c.headNames {
			byName[name] = append(byName[name], c)
		}
	}
	for _, finding := range results {
		if !finding.Status.IsFinding() || finding.Subject == "" {
			continue
		}
		naming := slices.Concat(byName[finding.Subject], byName["/"+finding.Subject])
		if last := lastPart(finding.Subject); last != finding.Subject && isCoined(last) {
			naming = append(naming, byName[last]...)
		}
		r.joinModels(finding)
		if c := r.bestAccount(finding, naming); c != nil && (c.Subject == "" || c.Nearness != Leading) {
			c.Nearness, c.Subject, c.Name = Leading, finding.Subject, finding.Subject
			c.Why = "it tells of the change to `" + finding.Subject + "`"
			if len(finding.Places) > 0 {
				c.Places = finding.Places[:min(len(finding.Places), otherPlaces)]
			}
		}
	}
	r.sort()
}

// familyOf is how the ids of a finding's models start, if its subject is an alias.
func familyOf(finding reports.Result) string { return "claude-" + finding.Subject + "-" }

func isAliasMove(finding reports.Result) bool {
	return strings.Contains(finding.Message, familyOf(finding))
}

// joinModels gives an alias as the subject to each near entry on a model that the alias left or took.
func (r Ranking) joinModels(finding reports.Result) {
	if !isAliasMove(finding) {
		return
	}
	said := strings.FieldsFunc(finding.Message, func(r rune) bool { return strings.ContainsRune(" ,;`", r) })
	for _, c := range r.candidates {
		namesItsModel := strings.HasPrefix(c.model, familyOf(finding)) && slices.Contains(said, c.model)
		if c.Nearness != Far && c.Subject == "" && namesItsModel {
			c.Subject = finding.Subject
		}
	}
}

// bestAccount returns the entry, of those that start with the finding's name, that says what the finding says, or nil.
func (r Ranking) bestAccount(finding reports.Result, naming []*candidate) (best *candidate) {
	naming = slices.DeleteFunc(slices.Compact(naming), func(c *candidate) bool {
		return c.isForeign || c.isElsewhere || c.kind == fix || finding.Release != "" && finding.Release != c.Release
	})
	// The only change to a name, if it is close to the setup, needs no more words in common. An alias is named in
	// passing too often for that.
	if len(naming) == 1 && naming[0].Nearness >= Close && !isAliasMove(finding) {
		return naming[0]
	}
	v := r.vocabulary
	ofName, said := v.termsOf(nil, finding.Subject), v.termsOf(nil, finding.Message)
	isSubject := func(name string) bool { return strings.TrimPrefix(name, "/") == finding.Subject }
	most := 0.0
	for _, c := range naming {
		shared := 0.0
		if slices.ContainsFunc(c.bringsOrRemoves, isSubject) {
			shared = explainingWeight
		}
		for _, t := range said {
			if slices.Contains(c.terms, t) && !slices.Contains(ofName, t) {
				shared += v.weight(t)
			}
		}
		if shared >= explainingWeight && shared > most {
			best, most = c, shared
		}
	}
	return best
}
