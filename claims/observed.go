package claims

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/yamlfile"
	"reverify/reports"
)

func (k *Checker) checkObserved(c Claim) verdict {
	if k.FactsErr != nil {
		return unknown("the probe failed", "the probe failed: "+k.FactsErr.Error(), "run `reverify probe` to see why")
	}
	if k.Facts == nil {
		return verdict{status: reports.Skipped, message: "it needs the probe, which did not run"}
	}
	seen, known := k.Facts[c.Fact]
	if !known {
		nearest := yamlfile.Nearest(c.Fact, slices.Sorted(maps.Keys(k.Facts)))
		return verdict{status: reports.Review, message: fmt.Sprintf("the build has no fact %s; the nearest is %s", c.Fact, nearest),
			next: "run `reverify probe` to list the facts"}
	}
	v := verdict{got: reports.List(seen)}
	v.evidence = []reports.Evidence{{Source: "build " + k.Build, Text: c.Fact + ": " + strings.Join(seen, ", ")}}
	switch {
	case len(c.Items) > 0:
		if strangers := without(c.Items, seen); len(strangers) > 0 {
			v.status, v.message = reports.Fail, fmt.Sprintf("the build ranks %s, without %s", strings.Join(seen, " > "), strings.Join(strangers, ", "))
			break
		}
		if !c.Complete {
			seen = without(seen, without(seen, c.Items))
		}
		v.status, v.message = compareOrders("the build ranks", c.Items, seen)
	case len(c.Values) > 0:
		v.status, v.message = compareSets("in the build, "+c.Fact, c.Values, seen, c.Complete)
	default:
		v.got = reports.Scalar(strings.Join(seen, ", "))
		if v.status, v.message = reports.Pass, fmt.Sprintf("in the build, %s is %s", c.Fact, v.got); fold(c.Value) != fold(v.got.String()) {
			v.status, v.message = reports.Fail, v.message+", not "+c.Value
		}
	}
	return v
}

// showBothSides adds each side's evidence to the other where the docs and the build disagree.
func showBothSides(claims []Claim, outcomes []Outcome) {
	for i, c := range claims {
		if c.Beside == "" {
			continue
		}
		j := slices.IndexFunc(claims, func(other Claim) bool { return other.ID == c.Beside })
		if j < 0 {
			continue
		}
		build, docs := &outcomes[i].Result, &outcomes[j].Result
		if build.Status == docs.Status || !isDecided(build.Status) || !isDecided(docs.Status) {
			continue
		}
		build.Message, docs.Message = build.Message+"; the docs disagree: "+docs.Message, docs.Message+"; the build disagrees: "+build.Message
		both := slices.Concat(build.Evidence, docs.Evidence)
		build.Evidence, docs.Evidence = both, both
		if build.Status == reports.Pass {
			docs.Next = "the build does what the article says, so keep the article; give this claim a since, or remove it"
		}
	}
}

func isDecided(status reports.Status) bool { return status == reports.Pass || status == reports.Fail }
