// Package rank orders release notes by how near each entry is to a setup, with no model.
//
// An entry's score is what it shares with the setup, times how likely such an entry is to call for an edit.
// What it shares is counted in words and pairs of neighbouring words, each weighted by its rarity in the latest 4,000
// entries, so that a release scores the same alone and in a month. Keys and variables are split into words, which
// lets "the medium size guideline" find workflowSizeGuideline. Two things are added up:
//
//   - What it shares with the closest piece of configuration, and 6 more if that configures the entry's feature.
//   - The rarest of the user's names in it. One that is only mentioned counts half.
//
// The user's prose counts only through its names: comparing its sentences listed no more of the labelled entries.
// The factors for how likely an edit is:
//
//	1.4   it removes something, or makes it work otherwise by default
//	1.4   it brings a new key, variable, field or flag
//	0.7   it starts with names, and none is the user's
//	0.55  it is a fix or an improvement; 0.65 if that states a new behaviour
//	0.5   the setup does not configure its feature
//	0.5   it applies only somewhere else, such as on Bedrock
//	0.1   it is filed under a product or system that the setup does not have, such as [VSCode]
//
// A score of 7 is near and 14 is close. The numbers were chosen on the entries that one user's log cites, and on two
// model-labelled ranges. No score makes an entry a finding: only what it says of a name or a line does.
package rank

import (
	"cmp"
	"slices"

	"reverify/internal/changelog"
	"reverify/internal/setup"
	"reverify/reports"
)

// Mine is what the entries are ranked against.
type Mine struct {
	Setup     setup.Setup
	Interests []Interest
	// OS is the checked build's, spelled as runtime.GOOS.
	OS string
}

// Nearness is how far an entry concerns the setup.
type Nearness int

// The degrees of nearness. All but the last are for reading.
const (
	Far Nearness = iota
	Near
	Close
	// Leading is a new model, or the end or new default of something that the user mentions.
	Leading
	// Finding changes or removes something that the setup sets, explains another finding, or has a watched word.
	Finding
)

// Ranked is one entry of the notes, with how it concerns the setup.
type Ranked struct {
	changelog.Note
	Release    string
	Nearness   Nearness
	IsBreaking bool
	// Name is the user's name that the entry has, if any. Subject is set only if the entry is about that name.
	Name, Subject string
	// Why is set for an entry that is not Far. One that no line is really related to has a Feature, and no Places.
	Why, Feature string
	Places       []reports.Place
}

// Ranking is the due entries, nearest first.
type Ranking struct {
	// Configured counts the pieces of configuration that the entries were compared with.
	Configured int
	candidates []*candidate
	sample
}

// candidate is an entry and what was found out about it.
type candidate struct {
	Ranked
	wording
	scope
	naming
	// terms has the body's terms, of which the first headTerms are the head's.
	terms     []term
	headTerms int
	// shared is the weight of what it shares with the closest piece of configuration.
	shared  float64
	closest passage
	score   float64
}

// sampleSize is how many of the latest entries tell how rare a term is.
const sampleSize = 4000

// Rank ranks the due releases. The log is the changelog up to the checked build.
func Rank(log, due changelog.Log, mine Mine) Ranking {
	if len(due) == 0 {
		return Ranking{}
	}
	histories := make(chan map[string]history, 1)
	go func() { histories <- readHistories(log) }()
	r := Ranking{sample: sample{having: map[term]int{}}}
	r.read(log, due)
	r.compareConfiguration(mine)
	own := newOwnNames(mine, <-histories)
	for _, c := range r.candidates {
		c.readNames(own)
		c.judge()
	}
	r.sort()
	return r
}

func (r Ranking) sort() {
	slices.SortStableFunc(r.candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.Nearness, a.Nearness), cmp.Compare(b.score, a.score))
	})
}

// read takes the due entries apart, and counts their terms in the latest others too.
func (r *Ranking) read(log, due changelog.Log) {
	var terms []term
	for _, rel := range due {
		for _, entry := range rel.Entries {
			w := readWording(entry.Text)
			c := &candidate{Ranked: Ranked{Note: entry, Release: rel.Version, IsBreaking: w.breaks()}, wording: w}
			terms = withTerms(terms[:0], c.head)
			c.headTerms = len(terms)
			terms = withTerms(terms, c.body[len(c.head):])
			c.terms, r.candidates = slices.Clone(terms), append(r.candidates, c)
			for _, t := range terms {
				r.having[t]++
			}
		}
	}
	r.entries = len(r.candidates)
	for _, rel := range log {
		if _, isDue := due.Find(rel.Version); isDue || r.entries >= sampleSize {
			continue
		}
		r.entries += len(rel.Entries)
		for _, entry := range rel.Entries {
			terms = withTerms(terms[:0], entry.Text)
			for _, t := range terms {
				if r.having[t] > 0 {
					r.having[t]++
				}
			}
		}
	}
}

// Entries returns every due entry, nearest first.
func (r Ranking) Entries() []Ranked {
	entries := make([]Ranked, len(r.candidates))
	for i, c := range r.candidates {
		entries[i] = c.Ranked
	}
	return entries
}

// NewNames returns the keys, variables, fields and flags that the due notes bring in, nearest first.
func (r Ranking) NewNames() []string {
	var all []string
	for _, c := range r.candidates {
		for _, name := range c.newNames {
			if !c.isForeign && !slices.Contains(all, name) {
				all = append(all, name)
			}
		}
	}
	return all
}
