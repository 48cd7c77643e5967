package config

import (
	"cmp"
	"path"
	"strings"

	"reverify/internal/setup"
)

// SetupSources says where the setup is: in the setup folders, the named settings and the articles.
func (c Config) SetupSources(articles []string) setup.Sources {
	folders := c.Setup
	if folders == nil && c.Dir != "" {
		folders = []string{"."}
	}
	return setup.Sources{
		Folders: c.sources(folders), Settings: c.sources(c.Settings), Articles: c.sources(articles),
		Except: []string{c.Path(cmp.Or(c.Log, DefaultLog))},
	}
}

func (c Config) sources(names []string) []setup.Source {
	var sources []setup.Source
	for _, name := range names {
		sources = append(sources, setup.Source{Name: path.Clean(strings.ReplaceAll(name, `\`, "/")), Path: c.Path(name)})
	}
	return sources
}
