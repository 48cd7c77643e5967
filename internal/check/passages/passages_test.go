package passages

import (
	"strings"
	"testing"

	"reverify/claims"
	"reverify/internal/dev/testenv"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

func judged(c claims.Claim, page string) []claims.Outcome {
	docs := &claims.Docs{Complete: true}
	docs.Add(claims.Page{Slug: "tea", Text: strings.ReplaceAll(page, "´", "`")})
	return (&claims.Checker{Docs: docs}).Check([]claims.Claim{c})
}

func TestWhichChangesToAConfirmingPassageAreRaised(t *testing.T) {
	quote := claims.Claim{ID: "c", Kind: "quote", Text: "steep the leaves"}
	figure := claims.Claim{ID: "c", Kind: "figure", Text: "holds {} cups", Value: "2"}
	name := claims.Claim{ID: "c", Kind: "name", Name: "TEA_POT"}
	field := claims.Claim{ID: "c", Kind: "default", Name: "TEA_POT", Value: "2"}
	const steep = "Steep the leaves for 1.5 minutes if cups > 3."
	for _, test := range []struct {
		claim         claims.Claim
		before, after string
		raised        bool
	}{
		{quote, steep, "Steep the leaves for 15 minutes if cups > 3.", true},
		{quote, steep, "Steep the leaves for 1.5 minutes if cups < 3.", true},
		{quote, steep, "Warm it. **Steep** the leaves for 1.5 minutes, if ´cups´ > 3", false},
		{figure, "The pot holds 2 cups.", "The small pot holds 2 cups.", true},
		{name, "- ´TEA_POT´: The pot", "- ´TEA_POT´: The pot to brew in", false},
		{name, "- ´TEA_POT´: The pot", "- ´TEA_POT´: The pot. Kettles never look at it these days", true},
		{name, "- ´TEA_POT´: The pot", "- ´TEA_POT´: The pot. It doesn't whistle when the stove is cold", false},
		{field, "- ´TEA_POT´: Cups (default: 2)", "- ´TEA_POT´: How many cups. Defaults to two", false},
	} {
		all := []claims.Claim{test.claim}
		_, accepted := Changed(nil, all, judged(test.claim, test.before))
		outcomes := judged(test.claim, test.after)
		testenv.Equal(t, outcomes[0].Status, reports.Pass)
		results, next := Changed(accepted, all, outcomes)
		if (len(results) == 1) != test.raised {
			t.Errorf("%q to %q gave %v", test.before, test.after, results)
		}
		results, _ = Changed(next, all, outcomes)
		testenv.Equal(t, len(results), 0)
	}
}

func TestARegistryWithNoClaimsNeverPasses(t *testing.T) {
	testenv.Equal(t, NoClaims(nil, "claims.yaml").Status, reports.Unknown)
	testenv.Equal(t, NoClaims(map[string]baseline.Passage{"c": {}}, "claims.yaml").Status, reports.Review)
}
