package override

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"reverify/extract"
	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
	"reverify/reports"
)

const (
	first  = "# Sorting socks\n\nEmpty the basket onto a clean table, never the floor. Set the odd ones aside until the end.\n"
	rule   = "Never sort more than forty pairs in one evening.\n"
	middle = "Pair each sock with its twin, by colour first and by length second. Roll every pair, and lay it in row "
	last   = " of the drawer. When the basket is empty, count the odd ones, write the number down, and close the drawer."
	whole  = first + rule + middle + "7" + last
)

func socks(text string) Override {
	return Override{Skill: "socks", File: "SKILL.md", Markers: extract.Markers{Start: "# Sorting socks", End: "close the drawer."}, Text: text}
}

func (o Override) scanned(t *testing.T, data []byte) Reading {
	build, err := extract.Open(testenv.Write(t, filepath.Join(t.TempDir(), "claude.exe"), data))
	testenv.Must(t, err)
	defer build.Close()
	version, _ := build.Version()
	return o.Read(t.Context(), build, version, nil)
}

func source(version, text string) []byte {
	return fakebuild.Source(version, nil, fakebuild.Module{Name: "a.js", Source: "var t=" + strconv.Quote(text)})
}

// findings returns the ids of what needs the user.
func (o Override) findings(r Reading) string {
	var ids []string
	for _, result := range append(o.Extraction(r), o.Comparison(r)...) {
		if result.Status != reports.Pass && result.Status != reports.Skipped {
			ids = append(ids, fmt.Sprint(result.Status, " ", result.ID))
		}
	}
	return strings.Join(ids, ", ")
}

func TestStandingDifferencesAreQuietOnceAccepted(t *testing.T) {
	o := socks("---\nname: socks\n---\n" + strings.Replace(whole, "clean table", "clean bed", 1))
	r := o.scanned(t, source("1.0.0", whole))
	testenv.Equal(t, o.findings(r), "review socks:1, review socks:2")
	o.Accepted = o.Record(r)
	testenv.Equal(t, o.findings(r), "")
	testenv.Contains(t, o.Comparison(r)[0].Message, "2 standing differences")
	o.Text += "\nA new rule of mine."
	testenv.Equal(t, o.findings(r), "")
	testenv.Equal(t, o.Comparison(r)[0].New, "A new rule of mine.")
	o.Text += "\n<<<<<<< HEAD\n"
	testenv.Equal(t, o.findings(r), "fail socks")
	o.Text = ""
	testenv.Equal(t, o.findings(r), "review socks")
}

func TestCarriedSentencesAreQuietOnlyUntilThePiecesChange(t *testing.T) {
	o := socks(whole)
	o.Accepted = o.Record(o.scanned(t, source("1.0.0", whole)))
	const stray = "A piece for another setup."
	r := o.scanned(t, fakebuild.Image("1.0.1", 6, first, stray, last, middle))
	testenv.Equal(t, o.findings(r), "review socks:unread:1, review socks:unplaced")
	testenv.Contains(t, o.Extraction(r)[0].Message, `"7"`)

	o.Accepted = o.Record(r)
	r = o.scanned(t, fakebuild.Image("1.0.2", 6, last, stray, middle, first))
	testenv.Equal(t, o.findings(r), "")
	testenv.Equal(t, o.Extraction(r)[1].Status, reports.Skipped)
	testenv.Equal(t, o.findings(o.scanned(t, fakebuild.Image("1.0.3", 6, first, stray, "Another new piece.", last, middle))), "review socks:unread:1, review socks:unplaced")
	testenv.Equal(t, o.findings(o.scanned(t, fakebuild.Image("1.0.3", 6, first, last, middle))), "review socks:unread:1")
}

func TestAnUnreadBuildIsNeverAnEmptyDiff(t *testing.T) {
	o := socks(whole)
	o.Accepted = o.Record(o.scanned(t, source("1.0.0", whole)))
	for _, data := range [][]byte{fakebuild.Image("1.0.1", 9, first, middle, last), source("1.0.1", "something else")} {
		testenv.Equal(t, o.findings(o.scanned(t, data)), "unknown socks, unknown socks")
	}
}

func TestAScanThatTheProbeContradictsIsReportedUntilAccepted(t *testing.T) {
	o := socks(whole)
	r := Reading{probed: true, Text: extract.ParseMarked(whole), scan: extract.ParseMarked(strings.Replace(whole, "forty", "fifty", 1))}
	testenv.Equal(t, o.findings(r), "review socks:disagreement:1")
	o.Accepted = o.Record(r)
	testenv.Equal(t, o.findings(r), "")
}

func TestRebaseNeverWritesWhatWasNotRead(t *testing.T) {
	const base = "Use four hands at once. Count to 9 slowly. Fold it.\n"
	updated := "Use ⟦" + extract.RunTimeValue + "⟧ hands at once. Count to ⟦9⟧ quickly. Fold it. ⟦An old stray sentence.⟧\n"
	merged := Rebase(base, updated, base)
	testenv.Equal(t, merged.Text, "Use four hands at once. Count to 9 quickly. Fold it.\n")
	testenv.Equal(t, len(merged.Held), 2)
}
