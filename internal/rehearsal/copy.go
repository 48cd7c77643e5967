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
	"path"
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
	// Words has masked its patterns.
	Words Words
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

// Options says what a copy holds. All can be left out.
type Options struct {
	// Named has the settings files that the config names.
	Named []string
	// Schema is the build's for settings. Without it, less is passed on.
	Schema jsontree.Node
	// StandIns makes each hook tell when it fires. NoRules empties the rules, as a denied call can miss the hooks.
	StandIns, NoRules bool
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
	switch file.Part {
	case Settings:
		return file.Copied.copy(raw, file.Copied.settings)
	case Servers:
		c.Script.Servers = true
		return file.Copied.copy(raw, file.Copied.anyValue)
	case Plugin:
		file.Copied.paths = map[string]string{}
		return file.Copied.copy(raw, file.Copied.anyValue)
	case Memory, Import:
		c.Script.Memory = true
		copied, file.Asks = file.Copied.copyMarkdown(raw, "x",
			func(text string, line int) string { return c.prose(file, text, line) })
	default:
		copied, file.Asks = file.Copied.copyMarkdown(raw, file.mark+"head",
			func(string, int) string { return file.body() + "\n" })
	}
	isPlain := strings.HasPrefix(copied, "---") && closing().MatchString(raw[min(3, len(raw)):]) &&
		!slices.Contains(file.Saved, 0)
	file.MayBeMisread = len(file.Asks) > 0 && (!isPlain ||
		slices.ContainsFunc(file.Asks, func(e Field) bool { return e.HasDashes }))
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
	if f.MayBeMisread || yaml.Unmarshal([]byte(copied), &parsed) != nil || f.Asks.Value("description") == "" ||
		f.Asks.Value("name") == "" && f.Part == Agent {
		return f.mark
	}
	twin := string(f.Part) + string(f.Layer)
	for _, field := range f.Asks {
		if slices.Contains([]string{"hooks", "mcpServers", "skills", "agent"}, field.Key) { // a warning on these names one file
			return f.mark
		} else if !slices.Contains([]string{"name", "description", "color"}, field.Key) {
			twin += fmt.Sprint(field.Key, field.Values)
		}
	}
	return twin
}

var (
	quietProse = strings.NewReplacer("@", "%", "!`", "%`", "`!", "`%")
	extension  = lazy.Regexp(`\.[a-z]{1,4}$`)
)

// prose keeps the punctuation that tells code from text. Each import leads to a stand-in in a folder of its own, which is a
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
			// Only some builds take a sentence's punctuation for a part of the path, and only after some endings.
			written := strings.TrimRight(imported.Written, ".,;:!?)*_。，")
			up := strings.Repeat("../", strings.Count(file.Path, "/")-1)
			name := fmt.Sprint(up, "imports/", len(c.Files), extension().FindString(written))
			target, _ := c.user.FileNamed(imported.Target)
			standIn := c.add(target, Import, file.Layer, path.Join(path.Dir(file.Path), name))
			standIn.Import, standIn.Importer = imported, file
			start := len(maskWords(originals[i][:at]))
			lines[i] = lines[i][:start] + "@" + name + lines[i][start+1+len(maskWords(written)):]
			originals[i] = originals[i][:at]
		}
	}
	return file.body() + "\n\n" + strings.Join(lines, "\n")
}
