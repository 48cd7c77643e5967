package bisect

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/snapshot"
	"reverify/reports"
)

func numbered(patch int) string { return fmt.Sprint("1.0.", patch) }

// searchIn searches from 1.0.0 to the last release for the one that changed, and counts the downloads.
func searchIn(last, changed int, isBroken func(patch int) bool) (found Outcome, tries int) {
	between := Between(numbered(0), numbered(last), nil)
	found = Search(Reading{numbered(0), "old"}, Reading{numbered(last), "new"}, between, func(version string, _ int) (string, error) {
		tries++
		switch patch := slices.Index(between, version) + 1; {
		case isBroken(patch):
			return "", errors.New("it does not start")
		case patch < changed:
			return "old", nil
		}
		return "new", nil
	})
	return found, tries
}

func TestEachReleaseIsFoundInALogarithmicNumberOfTries(t *testing.T) {
	for changed := 1; changed <= 128; changed++ {
		found, tries := searchIn(128, changed, func(int) bool { return false })
		if result := found.Result("x", Measure{}); result.Release != numbered(changed) || tries > 7 {
			t.Fatalf("%d tries for %d gave %+v", tries, changed, result)
		}
	}
}

func TestBrokenReleasesLeaveARangeOnlyWhereTheyHideTheChange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		changed, from := 1+random.IntN(200), 1+random.IntN(200)
		through := from + random.IntN(60)
		isBroken := func(patch int) bool { return from <= patch && patch <= through && patch < 200 }
		found, tries := searchIn(200, changed, isBroken)
		result := found.Result("x", Measure{})
		isHidden := isBroken(changed) || isBroken(changed-1)
		holdsIt := slices.Contains(append(found.Untried, found.After.Release), numbered(changed))
		if !holdsIt || tries > 24 || (result.Status == reports.Unknown) != isHidden || (result.Release == "") != isHidden {
			t.Fatalf("with %d to %d broken, %d tries for %d gave %+v", from, through, tries, changed, result)
		}
	}
}

func TestOnlyListedNumbersAreReleasesAsFarAsTheListGoes(t *testing.T) {
	between := Between("1.0.1", "1.0.8", []string{"1.0.0", "1.0.1", "1.0.3", "1.0.5"})
	testenv.Equal(t, strings.Join(between, " "), "1.0.3 1.0.5 1.0.6 1.0.7")
}

func madeUp(version string, s snapshot.Snapshot, texts ...string) Build {
	return Build{
		Release:  version,
		Snapshot: func() (snapshot.Snapshot, error) { return s, nil },
		Holds:    func(name string) (bool, error) { return slices.Contains(texts, name), nil },
	}
}

func TestANameIsReadInTheWayThatTellsTheEndsApart(t *testing.T) {
	old := madeUp("1.0.0", snapshot.Snapshot{
		Aliases: map[string]snapshot.Alias{"tea": {Model: "green"}}, Keys: map[string]snapshot.Option{"pot": {}},
		Tools: map[string]map[string][]string{"Stir": nil, "Pour": nil},
	}, "pot", "lid", "TEA_CUPS")
	updated := madeUp("1.0.9", snapshot.Snapshot{
		Aliases: map[string]snapshot.Alias{"tea": {Model: "black"}}, Keys: map[string]snapshot.Option{"pot": {}, "lid": {}, "pot.size": {}},
		Tools: map[string]map[string][]string{"Pour": nil}, Unobserved: map[snapshot.Part]string{snapshot.FlagsPart: "it hung"},
	}, "pot", "lid")
	for name, want := range map[string]string{
		"alias.tea.model": "alias.tea.model changed in 1.0.9",
		"TEA_CUPS":        "the name TEA_CUPS left the build in 1.0.9",
		"lid":             "the settings key lid entered the build in 1.0.9",
		"pot.size":        "the settings key pot.size entered the build in 1.0.9",
		"tool.Stir":       "tool.Stir left the build in 1.0.9",
		"pot":             "the name pot is the same in 1.0.0 and 1.0.9",
	} {
		ends, by, err := Ends(name, old, updated)
		testenv.Must(t, err)
		testenv.Contains(t, ends.Result(name, by).Message, want)
	}
	for name, want := range map[string]string{"alias.tae.model": "neither 1.0.0 nor 1.0.9 has", "flag.--pour": "it hung"} {
		_, _, err := Ends(name, old, updated)
		testenv.Fails(t, err, want)
	}
	_, _, err := Ends("lid", updated, old)
	testenv.Fails(t, err, "older release first")
}
