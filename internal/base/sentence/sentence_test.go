package sentence

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for _, want := range []string{
		"Warm the pot.|Pour, e.g. twice!|Then rest",
		"Run `a. b` first.|It takes 1.5 seconds (or less. It varies).|Done.",
		"1. Boil the water.|先温壶。|再倒茶。",
	} {
		if got := strings.Join(Split(strings.ReplaceAll(want, "|", " ")), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
