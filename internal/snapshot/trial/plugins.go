package trial

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"reverify/internal/base/lazy"
	"reverify/internal/setup"
	"reverify/internal/setup/inert"
	"reverify/internal/snapshot/probe"
)

// Plugin is what `plugin validate` said of a plugin's copy.
type Plugin struct {
	setup.Plugin
	Copy inert.Plugin
	// Skills names the user's file behind each skill of the copy.
	Skills  map[string]string
	Remarks []Remark
	Err     error
}

// Remark is an error or a warning about a value in one of the copy's files.
type Remark struct {
	File string
	Objection
	IsError bool
}

// TryPlugins validates a copy of each plugin that has a manifest. Equal copies share a start.
func TryPlugins(ctx context.Context, prober *probe.Prober, plugins []setup.Plugin, skills []setup.Definition) []Plugin {
	malformed := map[string][]setup.Definition{}
	for _, skill := range skills {
		if skill.Plugin != "" && inert.IsMalformed(skill.FrontMatter) {
			malformed[skill.Plugin] = append(malformed[skill.Plugin], skill)
		}
	}
	var tried []Plugin
	for _, plugin := range plugins {
		if plugin.Manifest != "" {
			tried = append(tried, Plugin{Plugin: plugin, Skills: map[string]string{}})
		}
	}
	var running sync.WaitGroup
	for i := range tried {
		running.Go(func() { tried[i].Err = tried[i].validate(ctx, prober, malformed[tried[i].Name]) })
	}
	running.Wait()
	return tried
}

func (p *Plugin) validate(ctx context.Context, prober *probe.Prober, skills []setup.Definition) (err error) {
	p.Copy, err = inert.CopyPlugin(p.Dir.Path)
	if err != nil {
		return err
	}
	files := maps.Clone(p.Copy.Files)
	for i, skill := range skills {
		name := fmt.Sprintf("skill-%d", i)
		file := "skills/" + name + "/SKILL.md"
		files[file], p.Skills[file] = inert.CopyAgent(skill.FrontMatter).Text(name, "x"), skill.File
	}
	e := probe.Experiment{Command: []string{"plugin", "validate", pluginName}, WorkFiles: map[string]string{}}
	for name, text := range files {
		e.WorkFiles[pluginName+"/"+name] = text
	}
	seen, err := prober.Cached(ctx, e)
	if err != nil {
		return err
	}
	p.Remarks = readRemarks(seen.Stdout)
	hasError := slices.ContainsFunc(p.Remarks, func(remark Remark) bool { return remark.IsError })
	if seen.ExitCode != 0 && !hasError {
		return fmt.Errorf("the build's validation ended with code %d and named no cause", seen.ExitCode)
	}
	return nil
}

var (
	validatedFile = lazy.Regexp(`^Validating .*/work/` + pluginName + `/(.+)`)
	remarksHead   = lazy.Regexp(`Found \d+ (\w+?)s?\b`)
	remarkLine    = lazy.Regexp(`^  \S (?:(\S*): )?(.+)`)
)

// readRemarks reads the output of `plugin validate`. What only a catalog of plugins asks for is left out.
func readRemarks(output string) []Remark {
	var remarks []Remark
	var file, kind string
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		if match := validatedFile().FindStringSubmatch(strings.ReplaceAll(line, `\`, "/")); match != nil {
			file = match[1]
		} else if match := remarkLine().FindStringSubmatch(line); match != nil && (kind == "error" || kind == "warning") {
			path := strings.NewReplacer("[", ".", "]", "").Replace(match[1])
			remarks = append(remarks, Remark{file, Objection{path, match[2]}, kind == "error"})
		} else if match := remarksHead().FindStringSubmatch(line); match != nil {
			kind = match[1]
		}
	}
	return remarks
}
