package rank

import (
	"slices"
	"strings"

	"reverify/internal/names"
	"reverify/reports"
)

// explainingWeight is what an entry must share with a finding's values, besides its name, to be about the same thing.
const explainingWeight = 6

// Explain finds the entry behind each finding of another step, which is then a finding with the same subject.
func (r Ranking) Explain(results []reports.Result) {
	for _, finding := range results {
		if !finding.Status.IsFinding() || finding.Standing || finding.Subject == "" || len(r.candidates) == 0 {
			continue
		}
		var best *candidate
		most, tells := 0.0, r.teller(finding)
		for _, c := range r.candidates {
			if c.isForeign || finding.Release != "" && finding.Release != c.Release {
				continue
			}
			if weight := tells(c); weight >= explainingWeight && weight > most {
				best, most = c, weight
			}
		}
		if best != nil && (best.Subject == "" || best.Nearness != Finding) {
			best.Nearness, best.Subject, best.Name, best.Feature = Finding, finding.Subject, finding.Subject, ""
			best.Why = "it tells of the change to `" + finding.Subject + "`"
			best.Places = finding.Places[:min(len(finding.Places), maxPlaces)]
		}
	}
	r.sort()
}

// teller returns how to weigh an entry as the account of a finding: by its keywords, or else by its subject and values.
func (r Ranking) teller(finding reports.Result) func(*candidate) float64 {
	if len(finding.Keywords) > 0 {
		return r.byKeywords(finding.Keywords)
	}
	v := r.vocabulary
	spellings := []string{finding.Subject, "/" + finding.Subject}
	if last := lastPart(finding.Subject); isCoined(last) {
		spellings = append(spellings, last)
	}
	if model, isModel := names.ParseModel(finding.Got.String()); isModel {
		spellings = []string{model.ID()} // an alias itself is named in passing too often
	}
	isSubject := func(name string) bool { return slices.Contains(spellings, name) }
	old := v.termsOf(nil, finding.Subject+", "+finding.Want.String()+", "+finding.Old)
	updated := v.termsOf(nil, finding.Subject+", "+finding.Got.String()+", "+finding.New)
	moved := slices.DeleteFunc(slices.Concat(old, updated), func(t term) bool {
		return slices.Contains(old, t) && slices.Contains(updated, t)
	})
	return func(c *candidate) (weight float64) {
		if c.kind == fix || c.isElsewhere || !slices.ContainsFunc(c.headNames, isSubject) {
			return 0
		}
		if slices.ContainsFunc(c.bringsOrRemoves, isSubject) || c.Subject == finding.Subject {
			weight = explainingWeight
		}
		for _, t := range moved {
			if slices.Contains(c.terms, t) {
				weight += v.weight(t)
			}
		}
		return weight
	}
}

// byKeywords weighs the entries that have every keyword: a change above a fix, and by how many are in its head.
func (r Ranking) byKeywords(keywords []string) func(*candidate) float64 {
	choices := make([][]term, len(keywords))
	for i, keyword := range keywords {
		for choice := range strings.SplitSeq(keyword, "|") {
			choices[i] = append(choices[i], r.vocabulary.wholeTerm(choice))
		}
	}
	return func(c *candidate) float64 {
		weight := explainingWeight
		for _, choice := range choices {
			at := slices.IndexFunc(c.terms, func(t term) bool { return slices.Contains(choice, t) })
			if at < 0 {
				return 0
			} else if at < c.headTerms {
				weight++
			}
		}
		if !c.isFix() {
			weight += len(choices) + 1
		}
		return float64(weight)
	}
}
