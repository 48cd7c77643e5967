package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/reports"
)

var defaultKind = kind{
	required: []string{"name", "value"},
	byDocs:   func(k *Checker, c Claim) verdict { return k.Docs.search(c, readDefault, notInDocs(c)) },
}

func readDefault(c Claim, p *docpage.Page) []reading {
	return readEntries(c, p, "default", func(e docpage.Definition) []reading { return compareDefaults(c, e.Defaults()) })
}

// compareDefaults lets the defaults that have no condition decide, if there are any.
func compareDefaults(c Claim, all docpage.Defaults) []reading {
	stated := slices.DeleteFunc(slices.Clone(all.Stated), func(d docpage.Default) bool { return d.Conditional })
	if len(stated) == 0 {
		stated = all.Stated
	}
	isClaimed := func(value string) bool { return english.SameAmount(c.Value, value, all.Unit) }
	isNearby := slices.ContainsFunc(all.Unread, func(s docpage.Sentence) bool {
		text := english.Asserted(s.Text)
		return slices.ContainsFunc(docpage.ValuesIn(text), isClaimed) || english.HasSwitch(text, c.Value)
	})
	var found []reading
	for _, d := range stated {
		r := reading{passage: d.Passage, weight: inEntry, isProse: d.InProse}
		r.got = reports.Scalar(strings.Trim(d.Spellings[0], `"`))
		// A bare 10 is not the "600000, or 10 minutes" of the docs.
		isBare := english.TypeOf(c.Value) == english.Number && !english.HasUnit(c.Value)
		agrees := isClaimed(d.Spellings[0]) || !isBare && slices.ContainsFunc(d.Spellings, isClaimed)
		switch {
		case agrees && !d.Conditional:
			r.status, r.message = reports.Pass, fmt.Sprintf("the default of `%s` is %s", c.Name, c.Value)
		case agrees || isNearby:
			r.status = reports.Review
			r.message = fmt.Sprintf("%s is the default of `%s` only under a condition, if at all", c.Value, c.Name)
		case d.Conditional || d.Vague || !english.CanContradict(c.Value, d.Spellings[0], all.Unit):
			r.status = reports.Review
			r.message = fmt.Sprintf("the default of `%s` could not be compared with %s", c.Name, c.Value)
		default:
			r.status, r.message = reports.Fail, fmt.Sprintf("the default of `%s` is %s, not %s", c.Name, r.got, c.Value)
		}
		found = append(found, r)
	}
	return found
}
