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
	// Why and Places are set for an entry that is not Far.
	Why    string
	Places []reports.Place
}

// Ranking is the due entries, nearest first.
type Ranking struct {
	candidates []*candidate
	vocabulary *vocabulary
	names      *names
}

// candidate is an entry and what was found out about it.
type candidate struct {
	Entry
	wording
	scope
	terms     []term
	isForeign bool
	// named is the most telling of the user's names in it, or nil.
	named *named
	// isAboutOthers is set if its head has names, and none is the user's.
	isAboutOthers bool
	// headNames has the names in its head, and bringsOrRemoves those of them that come or go with it.
	headNames, bringsOrRemoves []string
	// newNames has the keys, variables, fields and flags that no earlier release names.
	newNames      []string
	config, prose match
	score         float64
}

// sampleSize is how many entries tell how rare a term is: about the last quarter of a year.
const sampleSize = 4000

// commonRarity is that of one entry in 30. Prose shares so common a word with the notes by chance.
const commonRarity = 3.4

// Rank ranks the due releases. The log is the changelog up to the checked build.
func Rank(log, due changelog.Log, mine Mine) Ranking {
	if len(due) == 0 {
		return Ranking{}
	}
	histories := make(chan map[string]history, 1)
	go func() { histories <- readHistories(log) }()
	r := Ranking{vocabulary: newVocabulary()}
	areas := learnAreas(r.vocabulary)
	r.read(log, due)
	r.compare(mine, areas)
	r.names = newNames(mine, <-histories)
	for _, c := range r.candidates {
		c.scope = areas.scopeOf(r.vocabulary.termsOf(nil, c.head, false))
		c.isForeign = areas.isForeign(c.label, r.vocabulary.termsOf(nil, c.label, false))
		c.readNames(r.names, func(name string) bool {
			feature := areas.scopeOf(r.vocabulary.termsOf(nil, name, false)).feature
			return feature != nil && feature.reliance == configured
		})
		c.judge(r.vocabulary)
	}
	r.sort()
	return r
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
			terms = v.termsOf(terms[:0], c.body, true)
			c.terms = slices.Clone(terms)
			v.count(terms)
			r.candidates = append(r.candidates, c)
		}
	}
	for _, rel := range log {
		if _, isDue := due.Find(rel.Version); isDue || v.entries >= sampleSize {
			continue
		}
		for _, entry := range rel.Entries {
			terms = v.termsOf(terms[:0], entry.Text, false)
			v.count(terms)
		}
	}
}

var systemNames = map[string]string{"windows": "Windows", "darwin": "macOS", "linux": "Linux"}

// compare finds each entry's closest piece of configuration and closest sentence, and the areas that the setup has.
func (r *Ranking) compare(mine Mine, areas areas) {
	v := r.vocabulary
	terms := v.termsOf(nil, "terminal, "+systemNames[mine.OS], false)
	areas.note(terms, configured, passage{})
	show := func(x *index, p passage, how reliance) {
		terms = v.termsOf(terms[:0], p.text, false)
		x.show(p, terms)
		areas.note(terms, how, p)
	}
	config, sentences := newIndex(v, r.candidates, 0), newIndex(v, r.candidates, commonRarity)
	for _, p := range configuration(mine.Setup) {
		if p.isFreeText {
			show(config, p, mentioned)
		} else {
			show(config, p, configured)
		}
	}
	for p := range prose(mine.Setup, mine.Describe) {
		show(sentences, p, mentioned)
	}
	for i, c := range r.candidates {
		c.config, c.prose = config.closest[i], sentences.closest[i]
		c.prose.weight = max(0, c.prose.weight-float32(sentences.chance()))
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
