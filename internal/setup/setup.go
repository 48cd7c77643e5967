// Package setup is the user's side: their files, and each name that those use, with its role, file and line.
package setup

import (
	"maps"
	"slices"

	"reverify/internal/setup/settings"
)

// Source is a file or folder: its name in results, and where it is.
type Source struct{ Name, Path string }

// Sources is where a setup is read from.
type Sources struct{ Folders, Settings []Source }

// Setup is what was read.
type Setup struct {
	// Files has every file of the setup, read or not.
	Files    []File
	Uses     []Use
	Settings []SettingsFile
	Agents   []Definition
	// Skills includes commands, which the build treats alike.
	Skills  []Definition
	Hooks   []Hook
	Rules   []Rule
	Plugins []Plugin
	// Merged is what the settings files that the config names set together.
	Merged settings.File
	// Errs says why any of those was not read.
	Errs []error
}

// Read reads a setup. A file that cannot be read stops no other.
func Read(sources Sources) Setup {
	var s Setup
	var all []settings.File
	for _, source := range sources.Settings {
		file, err := settings.Load(source.Path)
		if err != nil {
			s.Errs = append(s.Errs, err)
			continue
		}
		all = append(all, file)
		s.Uses = append(s.Uses, settingsUses(source.Name, file)...)
	}
	s.Merged = settings.Merge(all)
	return s
}

func settingsUses(fileName string, file settings.File) []Use {
	var uses []Use
	add := func(name string, role Role) {
		uses = append(uses, Use{Name: name, Role: role, File: fileName, Line: file.Line(name), Binding: true})
	}
	for _, name := range file.Names() {
		_, isVariable := file.Env[name]
		_, isEvent := file.Hooks[name]
		switch {
		case isVariable:
			add(name, Variable)
		case isEvent:
			add(name, HookEvent)
		default:
			add(name, Key)
		}
	}
	for _, model := range slices.Sorted(maps.Keys(file.ModelSettings)) {
		add(model, Model)
	}
	return uses
}
