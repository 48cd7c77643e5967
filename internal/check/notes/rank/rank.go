// Package rank orders release notes by how near each entry is to a setup, with no model.
// docs/release-notes.md has the method.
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
	// Describe returns a sentence on what a name does, or nothing.
	Describe func(name string, role setup.Role) string
	// OS is the checked build's, spelled as runtime.GOOS.
	OS string
}

// Nearness is how far an entry concerns the setup.
type Nearness int

// The degrees of nearness.
const (
	Far Nearness = iota
	// Near is worth reading, but no reason to stop the user.
	Near
	Close
	// Leading is a new model, or the removal or new default of something in use.
	Leading
)

// Entry is one entry of the notes.
type Entry struct {
	changelog.Entry
	Release  string
	Nearness Nearness
	// Name is the user's name that the entry has, if any. Subject is set only if the entry is about that name.
	Name, Subject string
	// IsDirect is set if the entry has a name that the user watches, or sets and the notes seldom speak of.
	IsDirect bool
	// Why and Places are set for an entry that is not Far.
	Why    string
	Places []reports.Place
}

// Ranking is the due entries, nearest first.
type Ranking struct {
	candidates []*candidate
	vocabulary *vocabulary
	areas      areas
}

// candidate is an entry and what was found out about it.
type candidate struct {
	Entry
	wording
	scope
	naming
	// terms has the body's terms, of which the first headTerms are the head's.
	terms         []term
	headTerms     int
	isForeign     bool
	config, prose match
	score         float64
}

// sampleSize is how many of the latest entries tell how rare a term is, so that every range is scored alike.
const sampleSize = 4000

// Rank ranks the due releases. The log is the changelog up to the checked build.
func Rank(log, due changelog.Log, mine Mine) Ranking {
	if len(due) == 0 {
		return Ranking{}
	}
	histories := make(chan map[string]history, 1)
	go func() { histories <- readHistories(log) }()
	r := Ranking{vocabulary: newVocabulary()}
	r.areas = learnAreas(r.vocabulary)
	r.read(log, due)
	r.compareConfiguration(mine)
	names := newNames(mine, <-histories)
	announced := map[string]bool{}
	for _, c := range r.candidates {
		r.readNames(c, names)
		c.announce(names, announced)
	}
	r.compareProse(mine)
	for _, c := range r.candidates {
		c.judge()
		if c.Nearness != Far {
			c.account(r.vocabulary)
		}
	}
	r.sort()
	r.dampRepeats()
	r.sort()
	return r
}

// dampRepeats lowers each further entry on one line, so that the first entries show different things.
func (r Ranking) dampRepeats() {
	repeats := map[reports.Place]int{}
	for _, c := range r.candidates {
		if c.Nearness == Close && len(c.Places) > 0 {
			c.score /= 1 + float64(min(repeats[c.Places[0]], 4))/10
			repeats[c.Places[0]]++
		}
	}
}

func (r Ranking) sort() {
	slices.SortStableFunc(r.candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.Nearness, a.Nearness), cmp.Compare(b.score, a.score))
	})
}

// read learns the terms of the due entries, and counts them in the latest others too.
func (r *Ranking) read(log, due changelog.Log) {
	v := r.vocabulary
	var terms []term
	for _, rel := range due {
		for _, entry := range rel.Entries {
			c := &candidate{Entry: Entry{Entry: entry, Release: rel.Version}, wording: readWording(entry.Text)}
			terms = v.termsOf(terms[:0], c.head)
			c.headTerms = len(terms)
			terms = v.moreTermsOf(terms, c.body[len(c.head):])
			c.terms = slices.Clone(terms)
			v.count(terms)
			r.candidates = append(r.candidates, c)
		}
	}
	v.isClosed = true
	for _, rel := range log {
		if _, isDue := due.Find(rel.Version); isDue || v.entries >= sampleSize {
			continue
		}
		for _, entry := range rel.Entries {
			terms = v.termsOf(terms[:0], entry.Text)
			v.count(terms)
		}
	}
}

// Entries returns every due entry, nearest first.
func (r Ranking) Entries() []Entry {
	entries := make([]Entry, len(r.candidates))
	for i := range r.candidates {
		entries[i] = r.candidates[i].Entry
	}
	return entries
}

// NewNames returns the keys, variables, fields and flags that the due notes bring in, nearest first.
func (r Ranking) NewNames() []string {
	var all []string
	seen := map[string]bool{}
	for _, c := range r.candidates {
		for _, name := range c.newNames {
			if !c.isForeign && !seen[name] {
				seen[name] = true
				all = append(all, name)
			}
		}
	}
	return all
}
