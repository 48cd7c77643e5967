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
	"reverify/internal/changelog"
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
	// Registry is the registry's name in results.
	Registry string

	parseLog sync.Once
	entries  changelog.Log
	logErr   error
	articles sync.Map
}

// Outcome is a claim's result, with what a later run needs to know of it.
type Outcome struct {
	reports.Result
	// Passage is the text that decided, or the nearest to what was sought.
	Passage string
	// NeedsAllPages says that the claim's page did not decide, and Docs is not complete.
	NeedsAllPages bool
}

// Check returns one outcome for each claim, in order.
func (k *Checker) Check(claims []Claim) []Outcome {
	outcomes := make([]Outcome, len(claims))
	var judging errgroup.Group
	judging.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range claims {
		judging.Go(func() error {
			outcomes[i] = k.outcome(c, k.judge(c))
			return nil
		})
	}
	_ = judging.Wait() // a judge has no error to return
	showBothSides(claims, outcomes)
	return outcomes
}

func (k *Checker) log() (changelog.Log, error) {
	k.parseLog.Do(func() {
		if k.logErr = k.Changelog.Err; k.logErr == nil {
			k.entries, k.logErr = changelog.Parse(k.Changelog.Text)
		}
	})
	return k.entries, k.logErr
}

var judges = map[string]judge{
	"name": judgeName, "default": judgeDefault, "values": judgeValues, "order": judgeOrder,
	"figure": judgeFigure, "cell": judgeCell, "quote": judgeQuote,
}

func isAfter(a, b string) bool { return a != "" && b != "" && release.Compare(a, b) > 0 }

func (k *Checker) judge(c Claim) verdict {
	switch {
	case isAfter(c.Since, k.Build):
		return verdict{status: reports.Skipped, message: fmt.Sprintf("it holds since %s, and the build is %s", c.Since, k.Build)}
	case isAfter(cmp.Or(k.Build, k.DocsVersion), c.Until):
		return verdict{status: reports.Skipped, message: "it holds only until " + c.Until}
	case c.Kind == "observed":
		return k.checkObserved(c)
	case k.Docs == nil || k.DocsErr != nil:
		cause := cmp.Or(k.DocsErr, errors.New("none were given"))
		return unknown("the docs were not read: "+cause.Error(), "the docs were not read: "+cause.Error(), "run again when the docs can be read")
	case isAfter(c.Since, k.DocsVersion) || isAfter(c.Version, k.DocsVersion):
		return unknown("the docs end at "+k.DocsVersion+", too early to judge",
			fmt.Sprintf("the docs end at %s, too early to judge a claim about %s", k.DocsVersion, cmp.Or(c.Version, c.Since)),
			"leave the article as it is, and run again with newer docs")
	}
	v := k.judgeByDocs(c)
	switch {
	case !v.status.IsFinding():
	case isAfter(k.DocsVersion, c.Until):
		return unknown("the docs are newer than the claim", "the docs are past "+c.Until+", the claim's last version", "check with the docs of that time")
	case k.DocsVersion == "" && c.Since != "":
		return unknown("the age of the docs is not known", "it does not hold, but the docs may be older than "+c.Since, "pass a changelog, which dates the docs")
	}
	return v
}

func (k *Checker) judgeByDocs(c Claim) verdict {
	c.Name = strings.Trim(c.Name, "` ")
	switch judge, known := judges[c.Kind]; {
	case c.Kind == "version":
		return k.checkVersion(c)
	case c.Absent:
		return k.Docs.checkAbsent(c)
	case known:
		return k.Docs.search(c, judge)
	}
	return unknown("", fmt.Sprintf("%q is not a kind of claim", c.Kind), "correct the kind")
}

func (k *Checker) outcome(c Claim, v verdict) Outcome {
	result := reports.Result{
		Step: "claims", ID: c.ID, Status: v.status, Message: v.message, Want: c.want(), Got: v.got,
		Evidence: v.evidence, Next: v.next, Group: v.group,
	}
	if v.status == reports.Pass && v.movedTo != "" {
		result.Noted, result.Group, result.Next = true, "claims that hold on another page now", "update page in the registry"
	}
	k.locate(c, &result)
	if result.Status.IsFinding() {
		result.Next = cmp.Or(result.Next, "correct the article, then the claim")
		if len(result.Places) == 0 && k.Registry != "" {
			result.Places = []reports.Place{{File: k.Registry, Line: c.Line}}
		}
	}
	return Outcome{result, v.passage, v.needsAllPages}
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
