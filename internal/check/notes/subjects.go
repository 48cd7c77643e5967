package notes

import (
	"regexp"
	"strings"
	"unicode"
)

// Role says how close a subject is to the user's setup, closest first.
type Role int

// The roles.
const (
	Setting Role = iota
	Skill
	Watched
	Claimed
)

// Subject is something of the user's that a changelog entry may name.
type Subject struct {
	Name string
	Role Role
	// Why completes "`name`, …, is in 2 entries".
	Why string
}

type subjectIndex []matcher

type matcher struct {
	// hint is a cheap test, in lower case, that comes before the pattern.
	hint    string
	subject Subject
	pattern *regexp.Regexp
}

func indexSubjects(subjects []Subject) subjectIndex {
	index := make(subjectIndex, len(subjects))
	for i, s := range subjects {
		index[i] = matcher{hint: strings.ToLower(strings.TrimSpace(s.Name)), subject: s}
	}
	return index
}

// first returns the first subject that text names, or -1.
func (index subjectIndex) first(text string) int {
	lower := strings.ToLower(text)
	for i := range index {
		m := &index[i]
		if m.hint == "" || !strings.Contains(lower, m.hint) {
			continue
		}
		if m.pattern == nil {
			m.pattern = m.subject.compile()
		}
		if m.pattern.MatchString(text) {
			return i
		}
	}
	return -1
}

// compile matches a name whole. A watched word may be in any case and in the plural;
// another everyday word, such as the key model, counts only as code.
func (s Subject) compile() *regexp.Regexp {
	name := regexp.QuoteMeta(strings.ToValidUTF8(strings.TrimSpace(s.Name), ""))
	switch {
	case s.Role == Watched || strings.Contains(s.Name, " "):
		return regexp.MustCompile(`(?i)(?:^|\W)` + name + `(?:e?s)?(?:$|\W)`)
	case isEverydayWord(s.Name):
		return regexp.MustCompile("`(?:\\w+\\.|\"|/)?" + name + "[`:\"]|\\b" + name + " (?:hook|skill|setting)")
	}
	return regexp.MustCompile(`(?:^|[^\w/-])` + name + `(?:$|[^\w-])`)
}

func isEverydayWord(name string) bool {
	return !strings.ContainsFunc(strings.ToLower(name[:1])+name[1:], func(r rune) bool { return !unicode.IsLower(r) })
}
