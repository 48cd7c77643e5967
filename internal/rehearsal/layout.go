package rehearsal

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/session"
	"reverify/internal/setup"
)

const profilePath = "profile.json"

// Copies returns the sessions that between them load every file. The first is the user's usual one.
func Copies(user setup.Setup, options Options) []*Copy {
	byScope := map[setup.Scope][]*setup.Root{}
	for _, root := range user.Roots {
		byScope[root.Scope] = append(byScope[root.Scope], root)
	}
	var copies []*Copy
	at := func(i int) *Copy {
		for len(copies) <= i {
			copies = append(copies, &Copy{user: user, options: options, Words: Words{}, imported: map[setup.Import]bool{}})
		}
		return copies[i]
	}
	homes, projects := byScope[setup.UserScope], byScope[setup.ProjectScope]
	for i := range max(len(homes), len(projects), 1) {
		if i < len(homes) {
			at(i).addRoot(homes[i], session.ConfigDir)
		} else {
			at(i).borrowSettings(at(0))
		}
		if i < len(projects) {
			at(i).addRoot(projects[i], session.WorkDir)
		}
	}
	for _, file := range user.Files {
		if file.Kind == setup.ServersKind && file.Root == nil && file.Saved != nil { // the user's own
			at(0).add(file, Servers, setup.UserScope, session.ConfigDir+"/.claude.json")
		}
	}
	sameName := map[string]int{}
	for i, plugin := range user.Plugins {
		at(sameName[plugin.Name]).addPlugin(plugin, i)
		sameName[plugin.Name]++
	}
	for _, file := range profiles(user, options.Named) {
		switch first, isNamed := copies[0], slices.Contains(options.Named, file.Name); {
		case path.Base(file.Name) == "settings.local.json" && !first.Script.Project:
			first.add(file, Settings, setup.LocalScope, session.WorkDir+"/.claude/settings.local.json")
			first.Script.Project = true
		case isNamed && first.Settings(setup.UserScope) == nil:
			first.add(file, Settings, setup.UserScope, session.ConfigDir+"/settings.json")
		case isNamed && first.Settings(setup.ProfileScope) == nil:
			first.addProfile(file)
		default:
			at(len(copies)).borrowSettings(first).addProfile(file)
		}
	}
	return copies
}

// profiles returns the settings that no folder loads, in the config's order.
func profiles(user setup.Setup, named []string) (files []setup.File) {
	for _, file := range user.Files {
		if file.Kind == setup.SettingsKind && file.Saved != nil && layerOf(file) == "" &&
			(file.Root == nil || file.Root.Scope != setup.PluginScope) {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b setup.File) int { return slices.Index(named, a.Name) - slices.Index(named, b.Name) })
	return files
}

// layerOf returns the scope in which its folder loads a settings file, or nothing.
func layerOf(file setup.File) setup.Scope {
	if file.Root == nil {
		return ""
	}
	return map[string]setup.Scope{
		"user settings.json": setup.UserScope, "project .claude/settings.json": setup.ProjectScope,
		"project .claude/settings.local.json": setup.LocalScope,
	}[string(file.Root.Scope)+" "+file.Within]
}

// Settings returns the copy's settings file of a scope, or nil.
func (c *Copy) Settings(layer setup.Scope) *File {
	for _, file := range c.Files {
		if file.Part == Settings && file.Layer == layer {
			return file
		}
	}
	return nil
}

func (c *Copy) addProfile(file setup.File) {
	c.add(file, Settings, setup.ProfileScope, profilePath)
	c.Script.Args = append(c.Script.Args, "--settings", session.Home+"/"+profilePath)
}

func (c *Copy) borrowSettings(from *Copy) *Copy {
	if file := from.Settings(setup.UserScope); file != nil {
		c.add(file.File, Settings, file.Layer, file.Path).Own = false
	}
	return c
}

var (
	memoryFile = lazy.Regexp(`^(?:CLAUDE(?:\.local)?\.md$|rules/)`)
	nestedFile = lazy.Regexp(`^(?:[^./][^/]*/)+CLAUDE(?:\.local)?\.md$`)
)

func partOf(file setup.File) Part {
	switch within := strings.TrimPrefix(file.Within, ".claude/"); {
	case file.Kind == setup.SettingsKind && layerOf(file) != "":
		return Settings
	case file.Kind == setup.InstructionsKind && strings.HasPrefix(within, "output-styles/"):
		return Style
	case file.Kind == setup.InstructionsKind && memoryFile().MatchString(within) && file.Root.Scope != setup.PluginScope,
		file.Kind == setup.InstructionsKind && nestedFile().MatchString(file.Within) && file.Root.Scope == setup.ProjectScope:
		return Memory
	}
	return map[setup.Kind]Part{
		setup.AgentKind: Agent, setup.SkillKind: Skill, setup.ServersKind: Servers, setup.PluginKind: Plugin,
	}[file.Kind]
}

func (c *Copy) addRoot(root *setup.Root, folder string) {
	c.Script.Project = c.Script.Project || root.Scope == setup.ProjectScope
	for _, file := range c.user.Files {
		if file.Root == root && file.Saved != nil && partOf(file) != "" {
			c.add(file, partOf(file), cmp.Or(layerOf(file), root.Scope), folder+"/"+file.Within)
		}
	}
}

func (c *Copy) addPlugin(plugin setup.Plugin, number int) {
	folder, from := fmt.Sprintf("plugins/%d/%s", number, path.Base("/"+Name(filepath.Base(plugin.Dir.Path)))), len(c.Files)
	for _, root := range c.user.Roots {
		if root.Scope == setup.PluginScope && root.Path == plugin.Dir.Path {
			c.addRoot(root, folder)
		}
	}
	if from == len(c.Files) {
		return
	}
	c.Script.Args, c.Script.Servers = append(c.Script.Args, "--plugin-dir", session.Home+"/"+folder), true
	for _, file := range c.Files[from:] {
		file.Plugin, file.Called = Name(plugin.Name), Name(plugin.Name)+":"+file.Called
		if file.Part != Plugin {
			continue
		}
		for named, key := range file.Copied.paths {
			if key == "modules" {
				named = path.Join(path.Dir(file.Within), named)
			}
			if isFolder, exists := plugin.Paths[named]; exists {
				c.standIn(path.Join(folder, named), key, isFolder)
			}
		}
	}
}

// standIn puts something empty at a path that a plugin names, unless the copy has the file.
func (c *Copy) standIn(at, key string, isFolder bool) {
	if _, isCopied := c.Script.Files[at]; !isCopied && isFolder {
		c.Script.Files[at] = session.File{Mode: fs.ModeDir}
	} else if !isCopied {
		c.Script.Put(at, cmp.Or(map[string]string{"hooks": `{"hooks":{}}`, "modules": "export function register() {}\n"}[key], "{}"))
	}
}
