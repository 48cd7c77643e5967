package claims

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"reverify/internal/base/release"
	"reverify/internal/docs/english"
	"reverify/internal/snapshot/behaviour"
	"reverify/reports"
)

// Checker judges claims against what has been gathered.
type Checker struct {
	Docs *Docs
	// DocsErr is why there are no docs at all.
	DocsErr   error
	Changelog Page
	// DocsVersion is the newest release that the docs cover, and Build the checked one. Either may be empty.
	DocsVersion, Build string
	// Articles has the texts that the claims cite, by the name used in the registry.
	Articles map[string]Page
	// Facts is what the build was seen to do. It is nil if the build was not run.
	Facts    map[string][]string
	FactsErr error
	// Unobserved, if set, says why a fact could not be observed, or returns nothing.
	Unobserved func(fact string) string
	// Declared has what the build lists of its own: keys, flags, commands with their slash, tools and hook events.
	Declared map[string]Declaration
	// Registry is the registry's name in results.
	Registry string

	articles sync.Map
}

// Outcome is a claim's result, with what a later run needs to know of it.
type Outcome struct {
	reports.Result
	// Passage is the text that decided, or the nearest to what was sought.
	Passage string
	// NeedsAllPages says that the claim's page did not decide, and Docs is not complete.
	NeedsAllPages bool

	isProse bool
	// onlyNames is the name of a claim that says no more than that it exists.
	onlyNames english.Subject
}

// DiffersFrom reports whether the passage's words, figures or signs are not those of an earlier one.
func (o Outcome) DiffersFrom(earlier string) bool {
	return english.Wording(earlier) != english.Wording(o.Passage)
}

// MayMeanLessThan reports whether a passage that still confirms the claim has changed in a way that the judge may
// have misread: prose in any word, and a field, a list or an entry by gaining a hedge.
func (o Outcome) MayMeanLessThan(earlier string) bool {
	switch {
	case !o.DiffersFrom(earlier):
		return false
	case o.isProse:
		return true
	case o.onlyNames != "":
		// Entries gain conditions all the time, and most say nothing of whether the name is in use.
		return english.GainsHedge(o.onlyNames.ClausesOn(earlier), o.onlyNames.ClausesOn(o.Passage))
	}
	return english.GainsHedge(earlier, o.Passage)
}

// Check returns one outcome for each claim, in order.
func (k *Checker) Check(claims []Claim) []Outcome {
	outcomes := make([]Outcome, len(claims))
	var judging errgroup.Group
	judging.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range claims {
		judging.Go(func() error {
			c.Name = strings.Trim(c.Name, "` ")
			outcomes[i] = k.guardedOutcome(c)
			return nil
		})
	}
	_ = judging.Wait() // a judge has no error to return
	showBothSides(claims, outcomes)
	return outcomes
}

// guardedOutcome keeps a broken judge from stopping the other claims.
func (k *Checker) guardedOutcome(c Claim) (o Outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			o.Result = c.result(unknown("", fmt.Sprintf("judging it broke: %v", cause), "report this as a bug in reverify"))
		}
	}()
	return k.outcome(c, k.judge(c))
}

func (k *Checker) judge(c Claim) verdict {
	kind, known := kinds[c.Kind]
	switch {
	case !known:
		return unknown("", fmt.Sprintf("%q is not a kind of claim", c.Kind), "correct the kind")
	case release.Before(k.Build, c.Since):
		return skipped(fmt.Sprintf("it holds since %s, and the build is %s", c.Since, k.Build))
	case release.Before(c.Until, cmp.Or(k.Build, k.DocsVersion)):
		return skipped("it holds only until " + c.Until)
	case kind.byDocs == nil:
		return kind.byBuild(k, c)
	case k.Docs == nil || k.DocsErr != nil:
		cause := "the docs were not read: " + cmp.Or(k.DocsErr, errors.New("none were given")).Error()
		return unknown(cause, cause, "run again when the docs can be read")
	case kind.byBuild == nil:
		return k.judgeByDocs(kind, c)
	}
	return k.reconcile(k.judgeByDocs(kind, c), kind.byBuild(k, c))
}

func (k *Checker) judgeByDocs(kind kind, c Claim) verdict {
	if release.Before(k.DocsVersion, c.Since) || release.Before(k.DocsVersion, c.Version) {
		tooEarly := "the docs end at " + k.DocsVersion + ", too early to judge"
		v := unknown(tooEarly, tooEarly+" a claim about "+cmp.Or(c.Version, c.Since),
			"leave the article as it is, and run again with newer docs")
		v.isSilent = true
		return v
	}
	v := kind.byDocs(k, c)
	switch {
	case !v.status.IsFinding():
	case release.Before(c.Until, k.DocsVersion):
		return unknown("the docs are newer than the claim", "the docs are past "+c.Until+", the claim's last version",
			"check with the docs of that time")
	case k.DocsVersion == "" && c.Since != "":
		return unknown("the age of the docs is not known", "it does not hold, but the docs may be older than "+c.Since,
			"pass a changelog, which dates the docs")
	}
	return v
}

func (k *Checker) outcome(c Claim, v verdict) Outcome {
	result := c.result(v)
	if v.status == reports.Pass && v.movedTo != "" {
		result.Noted, result.Group, result.Next = true, "claims that hold on another page now", "update page in the registry"
	}
	k.locate(c, &result)
	switch result.Status {
	case reports.Fail:
		result.Next = cmp.Or(result.Next, "correct the article, then the claim")
	case reports.Review:
		result.Next = cmp.Or(result.Next, "the article may be right: read the passage, and pin its words with a quote claim")
	}
	if result.Status.IsFinding() && len(result.Places) == 0 && k.Registry != "" {
		result.Places = []reports.Place{{File: k.Registry, Line: c.Line}}
	}
	return Outcome{result, v.passage, v.needsAllPages, v.isProse, v.onlyNames}
}

func (c Claim) result(v verdict) reports.Result {
	return reports.Result{
		Step: "claims", ID: c.ID, Subject: c.subject(), Status: v.status, Message: v.message,
		Want: c.want(), Got: v.got, Evidence: v.evidence, Next: v.next, Group: v.group,
	}
}

// subject spells the claim's name as every step does. A fact such as alias.opus.model is about its second word,
// and a behaviour is its own subject.
func (c Claim) subject() string {
	if _, isBehaviour := behaviour.Named(c.Fact); isBehaviour {
		return c.Fact
	}
	if parts := strings.Split(c.Fact, "."); len(parts) > 2 {
		if parts[0] == "key" {
			return strings.Join(parts[1:len(parts)-1], ".")
		}
		return parts[1]
	}
	if strings.Contains(c.Name, " ") {
		return ""
	}
	return strings.TrimPrefix(c.Name, "/")
}

func (c Claim) want() reports.Value {
	switch {
	case len(c.Values)+len(c.Items) > 0:
		return reports.List(slices.Concat(c.Values, c.Items))
	case c.Absent:
		return reports.Scalar("not documented")
	}
	return reports.Scalar(cmp.Or(c.Value, c.Version, c.Name, c.Text))
}
