package claims

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/yamlfile"
	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/internal/names"
	"reverify/reports"
)

var observedKind = kind{
	required: []string{"fact"},
	optional: []string{"value", "values", "items", "complete", "beside"},
	validate: func(c Claim, at yamlfile.Position) error {
		if min(len(c.Value), 1)+min(len(c.Values), 1)+min(len(c.Items), 1) != 1 {
			return at.Errorf("claim %s needs exactly one of value, values and items", c.ID)
		}
		return nil
	},
	byBuild: judgeObserved,
}

func judgeObserved(k *Checker, c Claim) verdict {
	seen, known := k.Facts[c.Fact]
	switch {
	case k.FactsErr != nil:
		return unknown("the probe failed", "the probe failed: "+k.FactsErr.Error(), "run `reverify probe` to see why")
	case k.Facts == nil:
		return skipped("it needs the probe, which did not run")
	case !known && k.Unobserved != nil && k.Unobserved(c.Fact) != "":
		return unknown("", c.Fact+" was not observed: "+k.Unobserved(c.Fact), "run `reverify probe` to see why")
	case !known:
		nearest := yamlfile.Nearest(c.Fact, slices.Sorted(maps.Keys(k.Facts)))
		return verdict{status: reports.Review, next: "run `reverify probe` to list the facts",
			message: fmt.Sprintf("the build has no fact %s; the nearest is %s", c.Fact, nearest)}
	}
	v := verdict{got: reports.List(seen), evidence: k.buildEvidence(c.Fact + ": " + strings.Join(seen, ", "))}
	switch {
	case len(c.Items) > 0:
		v.status, v.message = compareObservedOrder(c, seen)
	case len(c.Values) > 0:
		v.status, v.message = compareSets("in the build, "+inWords(c.Fact), c.Values, seen, c.Complete)
	default:
		v.got = reports.Scalar(strings.Join(seen, ", "))
		v.status, v.message = reports.Pass, fmt.Sprintf("in the build, %s is %s", inWords(c.Fact), v.got)
		least, isBound := strings.CutSuffix(v.got.String(), " or more") // the probe stopped counting there
		switch {
		case k.isObservedValue(c, v.got.String()):
		case isBound && english.TypeOf(c.Value) == english.Number &&
			english.QuantityIn(c.Value).Number >= english.QuantityIn(least).Number:
			v.status, v.message = reports.Unknown, v.message+", so "+c.Value+" could not be told"
		default:
			v.status, v.message = reports.Fail, v.message+", not "+c.Value
		}
	}
	return v
}

// inWords spells a fact as a log would: "the model of `opus`".
func inWords(fact string) string {
	parts := strings.Split(fact, ".")
	switch last := len(parts) - 1; {
	case last == 0:
		return "the list of " + fact
	case last == 1:
		return "`" + fact + "`"
	case parts[0] == "tool" && last == 3:
		return fmt.Sprintf("the `%s` input of `%s`", parts[3], parts[1])
	case strings.HasSuffix(fact, "s"):
		return fmt.Sprintf("the list of %s of `%s`", parts[last], strings.Join(parts[1:last], "."))
	}
	return fmt.Sprintf("the %s of `%s`", strings.ReplaceAll(parts[2], "-", " "), parts[1])
}

func compareObservedOrder(c Claim, seen []string) (reports.Status, string) {
	if strangers := docpage.Without(c.Items, seen); len(strangers) > 0 {
		return reports.Fail,
			fmt.Sprintf("the build ranks %s, without %s", strings.Join(seen, " > "), strings.Join(strangers, ", "))
	}
	if !c.Complete {
		seen = docpage.Without(seen, docpage.Without(seen, c.Items))
	}
	return compareOrders("the build ranks", c.Items, seen)
}

// isObservedValue compares by meaning. A model can be spoken or lack its date, and stand for the alias that leads to it.
func (k *Checker) isObservedValue(c Claim, seen string) bool {
	if !strings.HasSuffix(c.Fact, ".model") {
		return english.SameAmount(c.Value, seen, "")
	}
	spellings := append([]string{seen}, k.Facts["alias."+seen+".model"]...)
	return slices.ContainsFunc(spellings, func(id string) bool {
		model, _ := names.ParseModel(id)
		return slices.Contains([]string{english.Fold(id), english.Fold(names.Undated(id)), english.Fold(model.Spoken())},
			english.Fold(c.Value))
	})
}
