package pipeline

import (
	"fmt"
	"maps"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/settings"
	"reverify/reports"
)

var variableOrFlag = lazy.Regexp(`^(?:[A-Z]+_[A-Z_0-9]+|--[a-z-]+|/[a-z-]+)$`)

type settingsFile struct {
	settings.File
	name string
}

type userSettings struct {
	files  []settingsFile
	merged settings.File
	errs   []error
}

func (r *run) loadSettings() (s userSettings) {
	var all []settings.File
	for _, name := range r.Config.Settings {
		file, err := settings.Load(r.Config.Path(name))
		if err != nil {
			s.errs = append(s.errs, err)
			continue
		}
		s.files, all = append(s.files, settingsFile{file, name}), append(all, file)
	}
	s.merged = settings.Merge(all)
	return s
}

func (s userSettings) names() []string {
	var names []string
	for _, file := range s.files {
		names = append(names, file.Names()...)
	}
	return names
}

func (s userSettings) places(key string) []reports.Place {
	var places []reports.Place
	for _, file := range s.files {
		if line := file.Line(key); line > 0 {
			places = append(places, reports.Place{File: file.name, Line: line})
		}
	}
	return places
}

// namesInBuild is nil if there are none to look for, or the build's strings cannot be read.
func (r *run) namesInBuild() (map[string]bool, error) {
	names := r.settings().names()
	if len(names) == 0 || r.build().Build == nil {
		return nil, nil
	}
	found, err := r.build().Names(names)
	if err != nil {
		return nil, err
	}
	return found, nil
}

// presentNames can be accepted without the probe step, as it never records that a name is gone.
func (r *run) presentNames() map[string]bool {
	found, _ := r.namesInBuild()
	maps.DeleteFunc(found, func(_ string, present bool) bool { return !present })
	return found
}

func (r *run) vanishedNames() (results []reports.Result, found map[string]bool) {
	found, err := r.namesInBuild()
	if err != nil && len(r.accepted.Names) > 0 {
		return notChecked("names", "your settings' names were not looked for in the build: "+err.Error(), "upgrade reverify").results, nil
	}
	reported := map[string]bool{}
	for _, name := range r.settings().names() {
		if present, sought := found[name]; sought && !present && r.accepted.Names[name] && !reported[name] {
			reported[name] = true
			results = append(results, reports.Result{
				ID: name, Status: reports.Review, UntilAccepted: true, Places: r.settings().places(name),
				Message: fmt.Sprintf("`%s` was among the strings of the baseline build and is not in this one, so it may do nothing now", name),
				Next:    "look for its successor in the changelog, then replace or remove it",
			})
		}
	}
	return results, found
}
