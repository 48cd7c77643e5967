package override

import (
	"fmt"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/internal/snapshot/bundled"
	"reverify/internal/snapshot/probe"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// swapsOf keeps only the words that each switch changed, so that rewording around them changes nothing.
func swapsOf(r bundled.Reading) map[string][]baseline.Swap {
	if len(r.Switches) == 0 {
		return nil
	}
	all := map[string][]baseline.Swap{}
	for _, variable := range r.Switches {
		all[variable] = []baseline.Swap{}
	}
	for _, v := range r.Variations {
		all[v.Switch] = append(all[v.Switch], swapsIn(v)...)
	}
	return all
}

func swapsIn(v probe.Variation) []baseline.Swap {
	var swaps []baseline.Swap
	for _, words := range compare.Words(v.Old, v.New) {
		if words.Changed() {
			swaps = append(swaps, baseline.Swap{Old: strings.TrimSpace(words.Old), New: strings.TrimSpace(words.New)})
		}
	}
	return swaps
}

// newVariations gives a result for each variable that changes the text in a way that it did not at the baseline.
func (o Override) newVariations(r bundled.Reading) []reports.Result {
	var results []reports.Result
	for _, variable := range r.Switches {
		var old, updated []string
		var places []reports.Place
		for _, v := range r.Variations {
			if v.Switch == variable && o.isNew(v, r) {
				old, updated = append(old, v.Old), append(updated, v.New)
				places = append(places, o.at(o.lineOf(v.Old, r))...)
			}
		}
		if places == nil {
			continue
		}
		message := fmt.Sprintf("the bundled text has new wording for when %s is set", variable)
		if o.IsDowngrade() {
			message = downgrade(o.Accepted.Version, o.Version) + " changed the wording for when " + variable + " is set"
		}
		results = append(results, reports.Result{
			ID: o.Skill + ":switch:" + variable, Status: reports.Review, UntilAccepted: true, Message: message,
			Old: strings.TrimSpace(strings.Join(old, " ")), New: strings.TrimSpace(strings.Join(updated, " ")),
			Places: slices.Compact(places),
			Next:   "an override does not follow the variable, so edit it if you set that; then " + acceptNext,
		})
	}
	return results
}

func (o Override) isNew(v probe.Variation, r bundled.Reading) bool {
	if o.Accepted.Switches == nil {
		// No switch was tried at the baseline, but its scan shows which wording it lacked.
		return slices.ContainsFunc(o.newPieces(r), func(piece string) bool { return isShownBy(piece, v) })
	}
	known, base := o.Accepted.Switches[v.Switch], o.base().String()
	return slices.ContainsFunc(swapsIn(v), func(swap baseline.Swap) bool {
		// Where the default words are new themselves, that change has a result of its own.
		isReworded := !strings.Contains(base, swap.Old)
		return !slices.ContainsFunc(known, func(k baseline.Swap) bool {
			return k.New == swap.New && (k.Old == swap.Old || isReworded)
		})
	})
}

func isShownBy(piece string, v probe.Variation) bool {
	piece = strings.TrimSpace(piece)
	return strings.Contains(v.New, piece) && !strings.Contains(v.Old, piece)
}

// lineOf returns the override's line for some words of the bundled text, even if it has others there.
func (o Override) lineOf(words string, r bundled.Reading) int {
	if before, _, found := strings.Cut(o.Text, words); found && words != "" {
		return 1 + strings.Count(before, "\n")
	}
	text := r.Text.String()
	without := compare.ThreeWay(text, strings.Replace(text, words, "", 1), o.Text)
	if len(without) == 0 {
		return 0
	}
	return without[0].OverrideLine
}
