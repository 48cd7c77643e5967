// Package override follows a user's version of a bundled skill: it reads the
// bundled text, reports what upstream changed, and merges that in.
package override

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"reverify/compare"
	"reverify/extract"
	"reverify/internal/snapshot/probe"
	"reverify/internal/state/baseline"
)

// MaxSize bounds an override, as comparing unlike texts takes more than linear time. Real ones are near 20 KB.
const MaxSize = 1 << 20

// Override is one skill, with the user's text and the accepted bundled text.
type Override struct {
	Skill string
	// File is the override's name in results.
	File    string
	Markers extract.Markers
	Text    string
	TextErr error
	// Accepted has no lines if there is no baseline.
	Accepted baseline.Text
}

// Reading is the bundled text of the checked build.
type Reading struct {
	Version string
	Text    extract.Text
	// Err is why there is no text.
	Err error

	probed  bool
	scan    extract.Text
	scanErr error
}

// Read captures the text from the running build if prober is not nil, and scans for it in any case.
func (o Override) Read(ctx context.Context, build *extract.Build, version string, prober *probe.Prober) Reading {
	r := Reading{Version: version}
	like := cmp.Or(o.Accepted.Marked(), o.Text)
	var probeErr error
	if prober != nil {
		var skill probe.Skill
		if skill, probeErr = prober.Skill(ctx, o.Skill, nil); probeErr == nil {
			r.Text, r.probed, like = skill.Text, true, skill.Text.String()
		}
	}
	if o.Markers.Start == "" {
		r.scanErr = errNoMarkers
	} else if r.scan, r.scanErr = build.Text(o.Markers, like); r.scan.Unordered {
		r.scanErr = errors.New("the build holds it in pieces, and there is no baseline or override to order them by")
	}
	switch {
	case r.probed:
	case r.scanErr == nil:
		r.Text = r.scan
	case probeErr != nil && !errors.Is(probeErr, probe.ErrCannotRun):
		r.Err = fmt.Errorf("%w; and the probe: %w", r.scanErr, probeErr)
	default:
		r.Err = r.scanErr
	}
	return r
}

var errNoMarkers = errors.New("it has no markers to scan for")

func (r Reading) method() string {
	if r.probed {
		return "probe"
	}
	return "scan"
}

// IsComparable reports whether the user's file was in a state to be compared.
func (o Override) IsComparable() bool {
	return o.TextErr == nil && strings.TrimSpace(o.Text) != "" && compare.ConflictMarker(o.Text) == 0
}

func (o Override) hasBaseline() bool { return len(o.Accepted.Lines) > 0 }

func (o Override) base() extract.Text { return extract.ParseMarked(o.Accepted.Marked()) }
