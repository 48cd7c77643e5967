package rank

import (
	"slices"
	"strings"

	"reverify/internal/base/release"
	"reverify/internal/names"
	"reverify/reports"
)

// Sign is how an entry about a change is known. It has each part that is given.
type Sign struct {
	// Names has those of which the entry has one. A model's id also stands for its name in prose.
	Names []string
	// Keywords are as reports.Result.Keywords.
	Keywords []string
	// The entry has some of the words in which Old and New differ.
	Old, New string
}

// explainingWeight is what an entry must share with the words that changed, besides a name, to be about the same thing.
const explainingWeight = 6

// Explain finds the entry behind each finding of another step, which is then a finding with the same subject.
func (r Ranking) Explain(results []reports.Result) {
	for _, finding := range results {
		if !finding.Status.IsFinding() || finding.Standing || finding.Subject == "" {
			continue
		}
		if best := r.behind(finding); best != nil && (best.Subject == "" || best.Nearness != Finding) {
			best.Nearness, best.Subject, best.Name, best.Feature = Finding, finding.Subject, finding.Subject, ""
			best.Why = "it tells of the change to `" + finding.Subject + "`"
			best.Places = finding.Places[:min(len(finding.Places), maxPlaces)]
		}
	}
	r.sort()
}

// behind asks more than Mention does, as the entry becomes a finding: without keywords it must be no fix, start with
// the name, and bring or remove that or else have the words that changed.
func (r Ranking) behind(finding reports.Result) *candidate {
	name := finding.Subject
	if model, isModel := names.ParseModel(finding.Got.String()); isModel {
		name = model.ID() // an alias itself is named in passing too often
	}
	spelled, keywords := spellings(name), keywordsOf(finding.Keywords)
	moved := movedTerms(name+", "+finding.Want.String()+", "+finding.Old, name+", "+finding.Got.String()+", "+finding.New)
	last := names.LastPart(name)
	isName := func(other string) bool { return names.LastPart(strings.TrimPrefix(other, "/")) == last }
	return r.heaviest(func(c *candidate) float64 {
		switch {
		case c.isForeign || finding.Release != "" && finding.Release != c.Release:
			return 0
		case keywords != nil:
			return keywords.weigh(c)
		case c.kind == fix || c.isElsewhere || !hasOne(c.head, spelled):
			return 0
		}
		weight := r.sharedWeight(moved, c.terms)
		if c.Subject == finding.Subject || slices.ContainsFunc(c.bringsOrRemoves, isName) {
			return weight + explainingWeight
		} else if weight < explainingWeight {
			return 0
		}
		return weight
	})
}

// Mention returns the oldest entry with a sign, and prefers one that brings a change to one that fixes something about it.
func (r Ranking) Mention(sign Sign) (entry Ranked, isFound bool) {
	spelled, keywords, moved := spellings(sign.Names...), keywordsOf(sign.Keywords), movedTerms(sign.Old, sign.New)
	// The notes name a tool such as Bash in every release, and share a few words with any long text.
	whole := r.sharedWeight(moved, moved)
	enough := max(min(whole, 2*explainingWeight), whole/5)
	first := r.heaviest(func(c *candidate) float64 {
		if spelled != nil && !hasOne(c.body, spelled) || r.sharedWeight(moved, c.terms) < enough {
			return 0
		}
		return keywords.weigh(c)
	})
	if first == nil {
		return Ranked{}, false
	}
	return first.Ranked, true
}

// heaviest returns the oldest of the entries that weigh most, or nil if none weighs anything.
func (r Ranking) heaviest(weigh func(*candidate) float64) (best *candidate) {
	most := 0.0
	for _, c := range r.candidates {
		if weight := weigh(c); weight > most || weight == most && best != nil && release.Compare(c.Release, best.Release) < 0 {
			best, most = c, weight
		}
	}
	return best
}

// spellings returns how a note would name some things. An everyday word alone names nothing.
func spellings(all ...string) (spelled []string) {
	for _, name := range all {
		switch model, isModel := names.ParseModel(name); {
		case isModel:
			spelled = append(spelled, model.ID(), model.Spoken())
		case isCoined(names.LastPart(name)):
			spelled = append(spelled, names.LastPart(name))
		case strings.ContainsAny(name, ". "):
			spelled = append(spelled, name)
		default:
			spelled = append(spelled, "`"+name+"`", "/"+name, name+" tool", name+" hook", name+" hooks", name+" agent", name+" skill")
		}
	}
	return spelled
}

func hasOne(text string, spelled []string) bool {
	return slices.ContainsFunc(spelled, func(name string) bool { return names.Has(text, name) })
}

// movedTerms returns the words that only one of two texts has.
func movedTerms(old, updated string) []term {
	before, after := termsOf(old), termsOf(updated)
	return slices.DeleteFunc(slices.Concat(before, after), func(t term) bool {
		return t.neighbour != "" || slices.Contains(before, t) && slices.Contains(after, t)
	})
}

func (s sample) sharedWeight(sought, terms []term) (weight float64) {
	for _, t := range sought {
		if slices.Contains(terms, t) {
			weight += s.weight(t)
		}
	}
	return weight
}

// keywords has the terms of each choice of each keyword.
type keywords [][][]term

func keywordsOf(texts []string) (all keywords) {
	for _, text := range texts {
		var choices [][]term
		for choice := range strings.SplitSeq(text, "|") {
			choices = append(choices, termsOf(choice))
		}
		all = append(all, choices)
	}
	return all
}

// weigh is 0 unless the entry has every keyword. It puts a change above a fix, then counts the keywords in the head.
func (k keywords) weigh(c *candidate) float64 {
	weight := 1
	for _, choices := range k {
		if hasChoice(c.terms[:c.headTerms], choices) {
			weight++
		} else if !hasChoice(c.terms, choices) {
			return 0
		}
	}
	if !c.isFix() {
		weight += len(k) + 1
	}
	return float64(weight)
}

func hasChoice(terms []term, choices [][]term) bool {
	return slices.ContainsFunc(choices, func(choice []term) bool {
		return choice != nil && !slices.ContainsFunc(choice, func(t term) bool { return !slices.Contains(terms, t) })
	})
}
