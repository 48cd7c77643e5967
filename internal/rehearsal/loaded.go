package rehearsal

import (
	"errors"
	"path"
	"slices"
	"strings"

	"reverify/internal/session"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
)

// Loaded is the build's own account of a session.
type Loaded struct {
	// Settings is the answer to get_settings.
	Settings jsontree.Node
	// Commands has the start of each skill's description by its name.
	Commands map[string]string
	// Servers is nil if the session could not be let to load any. Plugins has the folders of those that loaded.
	Agents, Styles, Servers, Plugins []string
	PluginErrors                     []PluginError
	Warnings                         []string
}

// PluginError is what the build holds against a plugin.
type PluginError struct {
	Plugin, Type, Message, Path string
	IsWarning                   bool
}

var sources = map[setup.Scope]string{
	setup.UserScope: "userSettings", setup.ProjectScope: "projectSettings", setup.LocalScope: "localSettings",
	setup.ProfileScope: "flagSettings",
}

// Kept returns what the build has read from a settings file.
func (l Loaded) Kept(file *File) jsontree.Node {
	for _, source := range l.Settings.Get("sources").Children {
		if source.Get("source").Text == sources[file.Layer] {
			return source.Get("settings")
		}
	}
	return jsontree.Node{}
}

// Fault is why the build skips a settings file.
type Fault struct {
	Line           int
	Key, Why, Said string
	// Doubtful is set if it may be a mask that the build objects to.
	Doubtful bool
}

// Skips returns nil unless the build skips the whole settings file.
func (l Loaded) Skips(file *File) (fault *Fault) {
	for _, objection := range l.Settings.Get("errors").Children {
		at, message := objection.Get("path").Text, objection.Get("message").Text
		isFiles := oneLine(objection.Get("file").Text) == session.Home+"/"+file.Path
		if !isFiles || l.Kept(file).Exists() || fault != nil && !fault.Doubtful {
			continue
		}
		key := KeyName(at)
		fault = &Fault{file.Copied.Root.Nearest(at).Line, key, "`" + key + "` has a value that is not allowed",
			key + ": " + message, file.Copied.Doubtful[at]}
		if line, why := SyntaxFault(file.File); at == "" && why != "" {
			fault = &Fault{Line: line, Why: why, Said: message}
		} else if at == "" {
			fault = &Fault{Line: 1, Why: "it cannot be read as settings", Said: message}
		}
	}
	return fault
}

// Dropped is a value of a settings file that the build has not kept, at a dotted path.
type Dropped struct {
	jsontree.Node
	Path string
}

func (d Dropped) spans(line int) bool {
	return d.Line == line || slices.ContainsFunc(d.Children,
		func(child jsontree.Node) bool { return Dropped{Node: child}.spans(line) })
}

// Dropped returns each value of a file's copy that the build has not kept.
func (l Loaded) Dropped(file *File) []Dropped { return dropped(file.Copied.Root, l.Kept(file), "") }

func dropped(given, kept jsontree.Node, prefix string) (values []Dropped) {
	left := kept.Children
	for i, member := range given.Children {
		match := kept.Get(member.Key)
		// Once the build has removed an item, the later ones have other indexes.
		if given.Kind == jsontree.Array {
			match = jsontree.Node{}
			if len(left) >= len(given.Children)-i || len(left) > 0 && isPartOf(left[0], member) {
				match, left = left[0], left[1:]
			}
		}
		if match.Exists() || prefix == "" && len(member.Children) > 0 { // the build leaves out an object that it has emptied
			values = append(values, dropped(member, match, prefix+member.Key+".")...)
		} else if !slices.Contains([]string{"null", "{}", "[]"}, member.JSON()) {
			values = append(values, Dropped{member, prefix + member.Key})
		}
	}
	return values
}

func isPartOf(kept, given jsontree.Node) bool {
	return kept.Text == given.Text && !slices.ContainsFunc(kept.Children, func(part jsontree.Node) bool {
		if kept.Kind == jsontree.Array {
			return !slices.ContainsFunc(given.Children, func(item jsontree.Node) bool { return isPartOf(part, item) })
		}
		return given.Get(part.Key).Exists() && !isPartOf(part, given.Get(part.Key))
	})
}

// SyntaxFault returns the line at which a file stops being strict JSON, and a few words on it, or nothing.
func SyntaxFault(file setup.File) (line int, why string) {
	switch syntax, isMalformed := errors.AsType[jsontree.SyntaxError](file.Err); {
	case isMalformed:
		return syntax.Line, "it is not valid JSON"
	case file.JSON.Comment > 0:
		return file.JSON.Comment, "it has a comment"
	case file.JSON.TrailingComma > 0:
		return file.JSON.TrailingComma, "it has a trailing comma"
	}
	return 0, ""
}

// KeyName spells a dotted path of a copy as the setup's uses spell the key: without indexes, events and models.
func KeyName(at string) string {
	parts := slices.DeleteFunc(strings.Split(at, "."), func(part string) bool {
		return part == "" || strings.ContainsAny(part, "0123456789")
	})
	switch {
	case len(parts) > 1 && parts[0] == "hooks" && (len(parts) == 2 || parts[len(parts)-1] == "hooks"):
		return parts[1]
	case len(parts) > 2 && (parts[0] == "hooks" || parts[0] == "modelSettings"):
		return parts[0] + "." + parts[len(parts)-1]
	}
	return strings.Join(parts, ".")
}

func (f *File) folder() string { return session.Home + "/" + strings.TrimSuffix(f.Path, "/"+f.Within) }

// HasPlugin reports whether the build lists the plugin that holds a file.
func (l Loaded) HasPlugin(file *File) bool { return slices.Contains(l.Plugins, file.folder()) }

// Concerned returns the file that an error is about: the plugin's hooks, its servers, or else its manifest.
func (c *Copy) Concerned(e PluginError) (found *File) {
	message, best := oneLine(e.Message), 0
	for _, file := range c.Files {
		name, _, _ := strings.Cut(e.Plugin, "@")
		if file.Plugin == "" || file.Plugin != name && oneLine(e.Path) != file.folder() &&
			!strings.Contains(message, file.folder()+"/") {
			continue
		}
		isManifest, fit := path.Base(file.Within) == "plugin.json", 1
		switch {
		case slices.ContainsFunc(file.Copied.Root.Get("modules").Children, func(module jsontree.Node) bool {
			return strings.Contains(message, path.Base(module.Text))
		}), isManifest && strings.Contains(message, "manifest"):
			fit = 4
		case file.Part == Plugin && !isManifest && strings.HasPrefix(e.Type, "hook"),
			file.Part == Servers && strings.HasPrefix(e.Type, "mcp"):
			fit = 3
		case isManifest:
			fit = 2
		}
		if fit > best {
			found, best = file, fit
		}
	}
	return found
}

// Skipped reports whether the build was not seen to load the file of that name, or has dropped a hook or a rule on that line.
func Skipped(copies []*Copy, name string, line int) bool {
	for _, c := range copies {
		for _, file := range c.Files {
			switch {
			case file.Name != name || c.Err != nil:
			case file.Part == Settings:
				return c.Loaded.Skips(file) != nil || slices.ContainsFunc(c.Loaded.Dropped(file),
					func(d Dropped) bool { return d.spans(line) })
			case file.Part == Plugin:
				return !c.Loaded.HasPlugin(file) || slices.ContainsFunc(c.Loaded.PluginErrors, func(e PluginError) bool {
					return strings.HasPrefix(e.Type, "hook") && c.Concerned(e) == file && path.Base(file.Within) != "plugin.json"
				})
			default:
				return file.ListedAs == "" && !file.Told || file.Misread ||
					slices.ContainsFunc(file.Said, func(said string) bool { return strings.Contains(said, "sets hooks, which is ignored") })
			}
		}
	}
	return true
}
