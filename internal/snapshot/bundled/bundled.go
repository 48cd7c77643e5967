// Package bundled reads a bundled skill's text from a build, by running it if it may and by a scan in any case.
package bundled

import (
	"context"
	"errors"
	"fmt"

	"reverify/extract"
	"reverify/internal/session"
	"reverify/internal/snapshot/probe"
)

// Wanted says which text to read.
type Wanted struct {
	Skill   string
	Markers extract.Markers
	// Like is an earlier text, by which a scan orders pieces.
	Like string
}

// Reading is the bundled text of one build.
type Reading struct {
	// Text is the probe's if Probed is set, and else the scan's.
	Text   extract.Text
	Probed bool
	// Err is why there is no text.
	Err error

	Scan    extract.Text
	ScanErr error

	// Local is the text with this machine's run-time values in it, if Probed is set.
	Local string
	// Switches has the variables under which the probe rendered the text too, and Variations what they changed.
	Switches   []string
	Variations []probe.Variation
}

var (
	errNoMarkers = errors.New("it has no markers to scan for")
	errNoOrder   = errors.New("the build holds it in pieces, and there is no baseline or override to order them by")
)

// Read uses the probe unless prober is nil.
func Read(ctx context.Context, build *extract.Build, prober *probe.Prober, wanted Wanted) Reading {
	var r Reading
	r.Scan, r.ScanErr = scan(build, wanted.Markers, wanted.Like)
	r.Text, r.Err = r.Scan, r.ScanErr
	if prober == nil {
		return r
	}
	variables, _ := build.NamesStartingWith(variablePrefix) // without them the probe still shows the default text
	skill, err := prober.Skill(ctx, wanted.Skill, switchesAmong(variables, wanted.Like+" "+r.Scan.String()))
	if err != nil {
		if r.Err != nil && !errors.Is(err, session.ErrCannotRun) {
			r.Err = fmt.Errorf("%w; and the probe: %w", r.Err, err)
		}
		return r
	}
	r.Text, r.Probed, r.Err = skill.Text, true, nil
	r.Local, r.Switches, r.Variations = skill.Local, skill.Switches, skill.Variations
	if r.Scan.FromPieces || r.ScanErr != nil {
		r.Scan, r.ScanErr = scan(build, wanted.Markers, skill.Text.String())
	}
	return r
}

func scan(build *extract.Build, markers extract.Markers, like string) (extract.Text, error) {
	if markers.Start == "" {
		return extract.Text{}, errNoMarkers
	}
	text, err := build.Text(markers, like)
	if text.Unordered {
		return text, errNoOrder
	}
	return text, err
}
