package drift

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/snapshot"
)

var (
	figure = lazy.Regexp(`\b\d+(?:[.,]\d+)*|(?i:default(?:s to|:| is)? (?:["']\w+|(?:true|false|on|off)\b))`)
	// example holds figures that promise nothing.
	example = lazy.Regexp(`(?i)\((?:e\.g\.|for example|such as)[^)]*\)`)
)

// movedFigures tells a key's or flag's new limit or default from mere rewording. It is empty unless the old
// description had a figure that the new one lacks, and the new has one that the old lacked.
func movedFigures(change snapshot.Change) string {
	if change.Old == nil || change.Kind != snapshot.KeyKind && change.Kind != snapshot.FlagKind {
		return ""
	}
	figures := snapshot.Change{Old: figuresIn(change.Old[0]), New: figuresIn(change.New[0])}
	gained, lost := figures.Gained(), figures.Lost()
	if len(gained) == 0 || len(lost) == 0 {
		return ""
	}
	return "now says " + inWords(gained) + ", and no longer " + inWords(lost)
}

func figuresIn(text string) []string {
	var figures []string
	for _, found := range figure().FindAllString(example().ReplaceAllString(text, ""), -1) {
		value := found[strings.LastIndexAny(found, ` "'`)+1:]
		figures = append(figures, strings.ReplaceAll(value, ",", ""))
	}
	slices.Sort(figures)
	return slices.Compact(figures)
}
