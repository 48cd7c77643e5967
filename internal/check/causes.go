package check

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/reports"
)

// Causes gathers results by id, so that one cause is one result with all its places.
type Causes struct {
	all     []*Cause
	byID    map[string]*Cause
	faulted map[string]bool
}

// Cause is a result in the making. It counts once it has been given a status.
type Cause struct {
	reports.Result
	causes         *Causes
	noun           string
	owners, listed []string
}

// In a message, Who becomes "the agent `qa`" or "12 agents", and What a list of names, once all places are known.
const (
	Who  = "{who}"
	What = "{what}"
)

const mostQuoted = 3

// At begins a cause on a line.
func (cs *Causes) At(file string, line int, id, format string, args ...any) *Cause {
	return &Cause{causes: cs, Result: reports.Result{
		ID: id, Message: fmt.Sprintf(format, args...), Places: []reports.Place{{File: file, Line: max(line, 1)}},
	}}
}

// Faulted reports whether a file has a finding so far.
func (cs *Causes) Faulted(file string) bool { return cs.faulted[file] }

// Failed reports whether a file has a fail so far, which no accept closes.
func (cs *Causes) Failed(file string) bool {
	return slices.ContainsFunc(cs.all, func(c *Cause) bool {
		return c.Status == reports.Fail && slices.ContainsFunc(c.Places, func(p reports.Place) bool { return p.File == file })
	})
}

// Results returns the causes in the order in which they were first found.
func (cs *Causes) Results() (results []reports.Result) {
	for _, c := range cs.all {
		owners := Sorted(c.owners)
		who := plural.Count(len(owners), c.noun)
		if len(owners) == 1 {
			who = fmt.Sprintf("the %s `%s`", c.noun, owners[0])
		}
		c.Message = strings.NewReplacer(Who, who, What, plural.Some(plural.Code(Sorted(c.listed)), 5)).Replace(c.Message)
		c.Places = Distinct(c.Places)
		results = append(results, c.Result)
	}
	return results
}

// Of names what Who stands for.
func (c *Cause) Of(noun, owner string) *Cause {
	c.noun, c.owners = noun, []string{owner}
	return c
}

// Listing names what What stands for.
func (c *Cause) Listing(names ...string) *Cause {
	c.listed = names
	return c
}

// On gives the subject, which is a word of the line.
func (c *Cause) On(subject string) *Cause {
	c.Subject, c.Places[0].Words = subject, subject
	return c
}

// Quoting adds evidence, unless the text is empty.
func (c *Cause) Quoting(source, text string) *Cause {
	if text != "" {
		c.Evidence = append(c.Evidence, reports.Evidence{Source: source, Text: fmt.Sprintf("%.400s", text)})
	}
	return c
}

// Said quotes the build.
func (c *Cause) Said(text string) *Cause { return c.Quoting("the build", text) }

// Replacing offers to change a text of the line.
func (c *Cause) Replacing(from, to, summary string, loosens bool) *Cause {
	edit := reports.Edit{File: c.Places[0].File, Line: c.Places[0].Line, Old: from, New: to}
	c.Fix = &reports.Fix{Summary: summary, Edits: []reports.Edit{edit}, Loosens: loosens}
	return c
}

// Renaming offers to change a name.
func (c *Cause) Renaming(from, to string, loosens bool) *Cause {
	return c.Replacing(from, to, fmt.Sprintf("rename `%s` to `%s`", from, to), loosens)
}

// Fail is for what the build was seen not to do.
func (c *Cause) Fail(next string) { c.Add(reports.Fail, next) }

// Review is of how the setup stands.
func (c *Cause) Review(next string) { c.Add(reports.Review, next) }

// Note is for what is stale but harmless, or was not seen.
func (c *Cause) Note() { c.Add(reports.Skipped, "") }

// Changed is a review of what has moved since the baseline.
func (c *Cause) Changed(next string) {
	c.UntilAccepted = true
	c.add(reports.Review, next)
}

// Add gives a status to what is said of how the setup stands.
func (c *Cause) Add(status reports.Status, next string) {
	c.UntilAccepted, c.Noted = status == reports.Review, status == reports.Skipped
	if c.Standing = c.UntilAccepted || c.Noted; c.Noted {
		c.Evidence = nil
	}
	c.add(status, next)
}

func (c *Cause) add(status reports.Status, next string) {
	cs := c.causes
	if cs.byID == nil {
		cs.byID, cs.faulted = map[string]*Cause{}, map[string]bool{}
	}
	c.Status, c.Next = status, next
	for _, place := range c.Places {
		cs.faulted[place.File] = cs.faulted[place.File] || status.IsFinding()
	}
	first := cs.byID[c.ID]
	if first == nil {
		cs.byID[c.ID], cs.all = c, append(cs.all, c)
		return
	}
	first.Places = append(first.Places, c.Places...)
	first.owners, first.listed = append(first.owners, c.owners...), append(first.listed, c.listed...)
	if len(c.Evidence) > 0 && len(first.Evidence) < mostQuoted && !slices.Contains(first.Evidence, c.Evidence[0]) {
		first.Evidence = append(first.Evidence, c.Evidence[0])
	}
	if first.Fix == nil {
		first.Fix = c.Fix
	} else if c.Fix != nil && !slices.Contains(first.Fix.Edits, c.Fix.Edits[0]) {
		first.Fix.Edits, first.Fix.Loosens = append(first.Fix.Edits, c.Fix.Edits...), first.Fix.Loosens || c.Fix.Loosens
		if c.Fix.Summary != first.Fix.Summary {
			first.Next = first.Fix.Summary + ", and mend the other lines alike"
		}
	}
}

// Sorted returns each name once.
func Sorted(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
