package bisect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
	"reverify/internal/snapshot"
	"reverify/reports"
)

// The values of a name that can only come or go.
const (
	absent  = "absent"
	present = "present"
)

// Build is one release, of which only what is asked for is read.
type Build struct {
	Release, Path string
	Snapshot      func() (snapshot.Snapshot, error)
	// Holds reports whether the name is one of the file's strings.
	Holds func(name string) (bool, error)
}

// Measure is one way to read a name's value from a build.
type Measure struct {
	// Label says what is read, as a sentence would.
	Label string
	Read  func(Build) (string, error)
	// found has, by release, the result that was read, for a measure that reads one.
	found map[string]reports.Result
}

var variable = lazy.Regexp(`^[A-Z][A-Z0-9]*_[A-Z0-9_]+$`)

// IsResultID reports whether a name can only be the id of a result.
func IsResultID(name string) bool { return strings.ContainsAny(name, ": ") }

// measures returns the ways to read a name, the best first.
// Strings need no start, but an everyday word is always among them.
func measures(name string) []Measure {
	word, _, isDotted := strings.Cut(name, ".")
	switch {
	case IsResultID(name):
		return nil
	case snapshot.PartOf(name) != "", isDotted && snapshot.PartOf(word+"s") != "":
		return []Measure{fact(name, name)}
	case variable().MatchString(name):
		return []Measure{inStrings(name)}
	case strings.HasPrefix(name, "--"):
		return []Measure{fact("flag."+name, "the flag "+name), inStrings(name)}
	case strings.HasPrefix(name, "/"):
		return []Measure{fact("command."+name[1:], "the command "+name)}
	}
	inSchema := fact("key."+name, "the settings key "+name)
	if isDotted {
		return []Measure{inSchema, inStrings(name[strings.LastIndexByte(name, '.')+1:])}
	}
	return []Measure{inStrings(name), inSchema, fact("tool."+name, "the tool "+name)}
}

// ErrNothingToSearch means that the search was asked for wrongly, and not that a build failed.
var ErrNothingToSearch = errors.New("there is nothing to search")

// Ends reads a name in both builds, by the first measure in which they differ, or else the first that finds it.
// Any given measures come before those of a fact or a name.
func Ends(name string, old, updated Build, given ...Measure) (ends Outcome, by Measure, err error) {
	if release.Compare(old.Release, updated.Release) >= 0 {
		return ends, by, fmt.Errorf("%w, as %s is not before %s; give the older release first",
			ErrNothingToSearch, old.Release, updated.Release)
	}
	var unread error
	for _, measure := range append(given, measures(name)...) {
		if by.found != nil {
			break
		}
		before, oldErr := readEnd(measure, old)
		after, newErr := readEnd(measure, updated)
		switch {
		case oldErr != nil || newErr != nil:
			unread = cmp.Or(unread, oldErr, newErr)
		case before.Value != after.Value:
			return Outcome{Before: before, After: after}, measure, nil
		case before.Value != absent && by.Read == nil:
			ends, by = Outcome{Before: before, After: after}, measure
		}
	}
	if by.Read != nil {
		return ends, by, nil
	}
	return ends, by, cmp.Or(unread, fmt.Errorf("%w, as neither %s nor %s has %s; `reverify probe` lists the facts, and "+
		"`reverify run --format json` the ids of results",
		ErrNothingToSearch, old.Release, updated.Release, name))
}

func readEnd(by Measure, b Build) (Reading, error) {
	value, err := by.Read(b)
	if err != nil {
		err = fmt.Errorf("%s was not read in %s: %w; try a release beside it", by.Label, b.Release, err)
	}
	return Reading{b.Release, value}, err
}

func inStrings(name string) Measure {
	return Measure{Label: "the name " + name, Read: func(b Build) (string, error) {
		isHeld, err := b.Holds(name)
		return presence(isHeld), err
	}}
}

func presence(isThere bool) string {
	if isThere {
		return present
	}
	return absent
}

// fact reads a fact or a text by its name, or by a name such as tool.Read whether a list has it.
func fact(name, label string) Measure {
	kind, member, _ := strings.Cut(name, ".")
	list := snapshot.Topic{Kind: snapshot.Kind(kind)}.Fact()
	return Measure{Label: label, Read: func(b Build) (string, error) {
		s, err := b.Snapshot()
		if err != nil {
			return "", err
		}
		record := s.Record(func(topic snapshot.Topic) bool { return topic.Fact() == name })
		if values, isKnown := record.Facts[name]; isKnown {
			return strings.Join(values, ", "), nil
		}
		if text, isKnown := record.Texts[name]; isKnown || slices.Contains(record.Facts[list], member) {
			return cmp.Or(text, present), nil
		}
		for _, part := range []snapshot.Part{snapshot.PartOf(name), snapshot.PartOf(list)} {
			if !s.Saw(part) {
				return "", fmt.Errorf("the probe did not see its %s: %s", part, s.Unobserved[part])
			}
		}
		return absent, nil
	}}
}

// Result tells the outcome of a search. It is unknown if that left more than one release in question.
func (o Outcome) Result(name string, by Measure) reports.Result {
	result := reports.Result{ID: name, Subject: name, Status: reports.Pass,
		Want: reports.Scalar(o.Before.Value), Got: reports.Scalar(o.After.Value)}
	switch {
	case o.Before.Value == o.After.Value:
		result.Message = fmt.Sprintf("%s is the same in %s and %s, so the releases between them were not tried",
			by.Label, o.Before.Release, o.After.Release)
	case len(o.Untried) == 0:
		result.Release = o.After.Release
		result.Message = fmt.Sprintf("%s %s in %s", by.Label, o.verb(by), o.After.Release)
	default:
		result.Status = reports.Unknown
		result.Message = fmt.Sprintf("%s %s in one of the releases from %s to %s; none of them but the last could be read",
			by.Label, o.verb(by), o.Untried[0], o.After.Release)
	}
	for _, side := range []Reading{o.Before, o.After} {
		text := side.Value
		if found, isThere := by.found[side.Release]; isThere {
			text, result.Places = text+": "+found.Message, found.Places
			if found.Want.String() != "" {
				text += fmt.Sprintf(" (expected: %s; got: %s)", found.Want, found.Got)
			}
		} else if by.found != nil {
			text = "no such result"
		}
		result.Evidence = append(result.Evidence, reports.Evidence{Source: side.Release, Text: text})
	}
	result.Evidence = append(result.Evidence, by.found[o.After.Release].Evidence...)
	return result
}

func (o Outcome) verb(by Measure) string {
	switch {
	case by.found != nil && o.Before.Value == absent:
		return "came up"
	case by.found != nil:
		return "went from " + o.Before.Value + " to " + o.After.Value
	case o.Before.Value == absent:
		return "entered the build"
	case o.After.Value == absent:
		return "left the build"
	}
	return "changed"
}

// OfResult reads the status of the result that a review of each build gives an id.
func OfResult(id string, review func(Build) (reports.Report, error)) Measure {
	by := Measure{Label: "the result `" + id + "`", found: map[string]reports.Result{}}
	by.Read = func(b Build) (string, error) {
		report, err := review(b)
		at := slices.IndexFunc(report.Results, func(r reports.Result) bool { return r.ID == id })
		// A result that is missing says nothing while its step was not checked.
		unchecked := slices.IndexFunc(report.Results, func(r reports.Result) bool {
			return r.Status == reports.Unknown && (r.ID == id || r.Places == nil)
		})
		switch {
		case err != nil:
			return "", err
		case at >= 0 && report.Results[at].Status != reports.Unknown:
			by.found[b.Release] = report.Results[at]
			return string(report.Results[at].Status), nil
		case unchecked >= 0:
			return "", errors.New(report.Results[max(at, unchecked)].Message)
		}
		return absent, nil
	}
	return by
}
