// Package trialtest makes up the inputs of the checks that judge trials.
package trialtest

import (
	"reverify/internal/base/textfile"
	"reverify/internal/setup"
	"reverify/internal/snapshot/trial"
)

// Layer returns a settings file that the config names, and that the build drops if there are objections.
func Layer(name string, scope setup.Scope, text string, objections ...trial.Objection) trial.Layer {
	saved := textfile.New(name)
	saved.Raw = text
	file := trial.SettingsOf(setup.Source{Name: name, Path: name}, scope, saved)
	file.Copy.Root, file.Dropped = file.Original.Root, objections
	return trial.Layer{Settings: file, Named: true}
}
