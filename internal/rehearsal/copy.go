// Package rehearsal is where a setup meets a build. It makes a faithful, harmless copy of the user's files, has the
// build load it, and returns what the build did with each file. It judges nothing.
//
// A copy keeps each file's name, place, encoding, line ends and punctuation. Only text that is known to be inert is
// passed on: keys, names, tools, models and choices. All other text is masked so that it does nothing even if a build
// reads a broken file otherwise than this package does.
package rehearsal

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"reverify/internal/base/lazy"
	"reverify/internal/base/textfile"
	"reverify/internal/session"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
)

// Copy is one session that the user could start.
type Copy struct {
	// Script has the files and the flags that load them, and no steps.
	Script session.Script
	Files  []*File
	// Session is what a prompt is sent with, and Loaded what the build lists. Err says why neither is known.
	Session Sent
	Loaded  Loaded
	Err     error

	user     setup.Setup
	options  Options
	imported map[setup.Import]bool
}

// Part is what a file is to the build.
type Part string

// The parts.
const (
	Settings Part = "settings file"
	Agent    Part = "agent"
	Skill    Part = "skill"
	Memory   Part = "instruction file"
	Style    Part = "output style"
	Servers  Part = "server list"
	Plugin   Part = "plugin"
	Import   Part = "import"
)

// File is the copy of one of the user's files. For an Import, it is the target's, or empty if there is none.
type File struct {
	setup.File
	Part Part
	// Path is below the scratch home. Layer is the scope that it is loaded in.
	Path  string
	Layer setup.Scope
	// Own is false where an earlier copy has the file too, and answers for it.
	Own bool
	// Called is the name that the build should give an agent, a skill or a style.
	Called string
	// Plugin names the one that holds it.
	Plugin string
	Asks   FrontMatter
	// MayBeMisread is set if a build may find the front matter's end elsewhere, or no front matter.
	MayBeMisread bool
	Copied       *JSON
	// Import and Importer are set for an Import.
	Import   setup.Import
	Importer *File
	Seen

	mark string
	// twin is the same for definitions that the build must treat alike.
	twin string
}

const profilePath = "profile.json"

// Options says what a copy holds. All can be left out.
type Options struct {
	// Named has the settings files that the config names.
	Named []string
	// Schema is the build's for settings. Without it, less is passed on.
	Schema jsontree.Node
	// Rule replaces the mask of a rule in the list allow, ask, deny or if. The caller answers for what it passes on.
	Rule func(list, text string) string
	// Hook gives a hook a command that tells when it fires, in exec form if there are args.
	Hook func(number int) (command string, args []string)
}

// Copies returns the sessions that between them load every file. The first is the user's usual one.
func Copies(user setup.Setup, options Options) []*Copy {
	if options.Rule == nil {
		options.Rule = func(_, rule string) string { return Rule(rule) }
	}
	byScope := map[setup.Scope][]*setup.Root{}
	for _, root := range user.Roots {
		byScope[root.Scope] = append(byScope[root.Scope], root)
	}
	var copies []*Copy
	at := func(i int) *Copy {
		for len(copies) <= i {
			copies = append(copies, &Copy{user: user, options: options, imported: map[setup.Import]bool{}})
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

var memoryFile = lazy.Regexp(`^(?:CLAUDE(?:\.local)?\.md$|rules/)`)

func partOf(file setup.File) Part {
	switch within := strings.TrimPrefix(file.Within, ".claude/"); {
	case file.Kind == setup.SettingsKind && layerOf(file) != "":
		return Settings
	case file.Kind == setup.InstructionsKind && strings.HasPrefix(within, "output-styles/"):
		return Style
	case file.Kind == setup.InstructionsKind && memoryFile().MatchString(within) && file.Root.Scope != setup.PluginScope:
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
	switch _, isCopied := c.Script.Files[at]; {
	case isCopied:
	case isFolder:
		c.Script.Files[at] = session.File{Mode: fs.ModeDir}
	case key == "hooks":
		c.Script.Put(at, `{"hooks":{}}`)
	case key == "modules":
		c.Script.Put(at, "export function register() {}\n")
	default:
		c.Script.Put(at, "{}")
	}
}

func (c *Copy) add(original setup.File, part Part, layer setup.Scope, at string) *File {
	file := &File{File: original, Part: part, Layer: layer, Path: at, Own: true}
	file.mark = fmt.Sprintf("reverify-%d-", len(c.Files))
	file.Copied = c.newJSON(file)
	c.Files = append(c.Files, file)
	saved, err := textfile.Decode(original.Name, original.Saved)
	if err != nil { // as a build reads it
		saved = textfile.New(original.Name)
		saved.Raw = strings.ToValidUTF8(string(original.Saved), "\uFFFD")
	}
	data, _ := saved.Encode(c.textOf(file, saved.Raw)) // a copy has no letter that the original lacks but those of ASCII
	c.Script.Put(at, string(data))
	return file
}

func (c *Copy) textOf(file *File, raw string) (copied string) {
	anyJSON := func(root jsontree.Node) jsontree.Node { return file.Copied.value(root, schema{}, "") }
	switch file.Part {
	case Settings:
		return file.Copied.copy(raw, func(root jsontree.Node) jsontree.Node { return file.Copied.settings(root, schema{c.options.Schema}) })
	case Servers:
		c.Script.Servers = true
		return file.Copied.copy(raw, anyJSON)
	case Plugin:
		file.Copied.paths = map[string]string{}
		return file.Copied.copy(raw, anyJSON)
	case Memory, Import:
		c.Script.Memory = true
		copied, file.Asks = file.Copied.copyMarkdown(raw, "x", func(text string, line int) string { return c.prose(file, text, line) })
	default:
		copied, file.Asks = file.Copied.copyMarkdown(raw, file.mark+"head", func(string, int) string { return file.body() + "\n" })
	}
	isPlain := strings.HasPrefix(copied, "---") && closing().MatchString(raw[min(3, len(raw)):]) && !slices.Contains(file.Saved, 0)
	file.MayBeMisread = len(file.Asks) > 0 && (!isPlain || slices.ContainsFunc(file.Asks, func(e Entry) bool { return e.HasDashes }))
	file.Called, file.twin = file.expectedName(), file.twinOf(copied)
	return copied
}

func (f *File) body() string {
	if f.Part == Agent {
		return session.Marker(f.Name)
	}
	return f.mark + "body"
}

// expectedName only says what to call. Whether a file has loaded is told by its mark.
func (f *File) expectedName() string {
	_, below, _ := strings.Cut(strings.TrimPrefix(f.Within, ".claude/"), "/")
	steps := strings.Split(strings.TrimSuffix(strings.TrimSuffix(below, "/SKILL.md"), ".md"), "/")
	if last := len(steps) - 1; f.Part != Skill {
		if steps[last] = cmp.Or(f.Asks.Value("name"), steps[last]); f.Layer != setup.PluginScope {
			return steps[last]
		}
	}
	return strings.Join(steps, ":")
}

// twinOf leaves out what cannot change what is sent, unless the front matter may be misread.
func (f *File) twinOf(copied string) string {
	var parsed struct{}
	if f.MayBeMisread || yaml.Unmarshal([]byte(copied), &parsed) != nil || f.Asks.Value("description") == "" || f.Asks.Value("name") == "" && f.Part == Agent {
		return f.mark
	}
	twin := string(f.Part) + string(f.Layer)
	for _, entry := range f.Asks {
		if slices.Contains([]string{"hooks", "mcpServers", "skills", "agent"}, entry.Key) { // a warning on these names one file
			return f.mark
		} else if !slices.Contains([]string{"name", "description", "color"}, entry.Key) {
			twin += fmt.Sprint(entry.Key, entry.Values)
		}
	}
	return twin
}

var (
	quietProse = strings.NewReplacer("@", "%", "!`", "%`", "`!", "`%")
	extension  = lazy.Regexp(`\.[a-z]{3,4}$`) // not .md, which would make a rule of a stand-in
)

// prose keeps the punctuation that tells code from text. Each import leads to a stand-in beside the file, which is a
// copy of its target if there is one. So the build says what it imports, and follows no path of the user's.
func (c *Copy) prose(file *File, text string, firstLine int) string {
	lines, originals := strings.Split(quietProse.Replace(maskWords(text)), "\n"), strings.Split(text, "\n")
	for _, imported := range slices.Backward(c.user.Imports) {
		i := imported.Line - firstLine
		if imported.File != file.Name || i < 0 || i >= len(lines) || c.imported[imported] {
			continue
		}
		c.imported[imported] = true
		if at := strings.LastIndex(originals[i], "@"+imported.Written); at >= 0 {
			name := fmt.Sprint("import-", len(c.Files), cmp.Or(extension().FindString(imported.Target), ".txt"))
			target, _ := c.user.FileNamed(imported.Target)
			standIn := c.add(target, Import, file.Layer, path.Join(path.Dir(file.Path), name))
			standIn.Import, standIn.Importer = imported, file
			// Only some builds take a sentence's punctuation for a part of the path.
			start, written := len(maskWords(originals[i][:at])), strings.TrimRight(imported.Written, ".,;:!?)*_。，")
			lines[i] = lines[i][:start] + "@" + name + lines[i][start+1+len(maskWords(written)):]
			originals[i] = originals[i][:at]
		}
	}
	return file.body() + "\n\n" + strings.Join(lines, "\n")
}
