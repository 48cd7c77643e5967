package config

import (
	"cmp"
	"path"
	"strings"

	"reverify/internal/setup"
)

// SetupSources says where the setup is: in the setup folders, the named settings and the articles.
func (c Config) SetupSources(articles []string) setup.Sources {
	sources := setup.Sources{
		Settings: c.sources(c.Settings), Articles: c.sources(articles), Scopes: map[string]setup.Scope{},
		Except: []string{c.Path(cmp.Or(c.Log, DefaultLog))}, Plan: c.Plan, Here: c.Project != "", Managed: managedFolder(),
	}
	for _, override := range c.Overrides {
		sources.Overrides = append(sources.Overrides, c.source(override.File))
	}
	folders := c.Setup
	if folders == nil && c.Dir != "" {
		folders = []Folder{{Path: "."}}
	}
	for _, folder := range folders {
		source := c.source(folder.Path)
		sources.Folders, sources.Scopes[source.Name] = append(sources.Folders, source), folder.Scope
	}
	return sources
}

func (c Config) sources(names []string) []setup.Source {
	var sources []setup.Source
	for _, name := range names {
		sources = append(sources, c.source(name))
	}
	return sources
}

func (c Config) source(name string) setup.Source {
	return setup.Source{Name: path.Clean(strings.ReplaceAll(name, `\`, "/")), Path: c.Path(name)}
}
