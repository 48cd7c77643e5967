package rehearsed

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
	"reverify/reports"
)

// otherToolsKeys are what other editors call a rule's paths.
var otherToolsKeys = []string{"globs", "glob", "applyTo", "path", "Paths", "fileMatchPattern"}

func (j *judge) memory(file *rehearsal.File) {
	paths := file.Asks.Get("paths")
	foreign := slices.IndexFunc(file.Asks, func(e rehearsal.Entry) bool { return slices.Contains(otherToolsKeys, e.Key) && !e.IsBlank })
	switch {
	case isWide(file) && !file.Told:
		j.about(file, 1, "instructions not read", "the build does not read %s as text, so Claude gets none of it", who).
			said("the session's first request lacks its words").fail("save the file as UTF-8")
	case !file.Told && paths.Line > 0:
		j.pass(file, "rules held back", "the build holds back %s until a file matches the `paths`", who)
	case !file.Told:
		j.about(file, 1, "instructions not loaded", "the build does not load %s", who).said("the session's first request lacks its words").
			review("give it the ending `.md`")
	case paths.Line > 0 && (file.MayBeMisread || firstWith(file.Said, "YAML") != ""):
		j.about(file, paths.Line, "rules with unread paths", "the build does not read the `paths`, and loads %s in every session", who).
			said(cmp.Or(firstWith(file.Said), "it is in a session's first request")).fail("quote each pattern, and begin the file with `---`")
	case paths.Line == 0 && foreign >= 0 && file.Asks.Value("alwaysApply") != "true" && strings.Contains(file.Within, "rules/"):
		key := file.Asks[foreign]
		j.about(file, key.Line, "rules with "+key.Key, "the build ignores `%s`, and loads %s in every session", key.Key, who).
			on(key.Key).said("it is in a session's first request").renaming(key.Key, "paths", false).fail("rename the key to `paths`")
	default:
		j.pass(file, "instructions loaded", "the build loads %s", who)
	}
}

func (j *judge) imported(file *rehearsal.File) {
	about := func(id, format string) *cause {
		c := j.at(file.Import.File, file.Import.Line, id, format, who).on(file.Import.Written)
		c.noun, c.owners = "import", []string{"@" + file.Import.Written}
		return c
	}
	switch {
	case !file.Importer.Told || file.Import.Elsewhere:
		about("imports not tried", "not checked: %s, of another machine or in a file that a session starts without").note()
	case file.Import.Target != "" && file.Layer == setup.ProjectScope && file.Root != file.Importer.Root:
		about("imports from outside", "not checked: %s, which a project loads only once you have approved it").note()
	case file.Told && file.Import.Target == "":
		about("missing import "+file.Import.Written, "%s leads to no file, and the build says nothing of it").
			said("it takes the line for an import").fail("correct the path, or put it between backticks if it is no import")
	case file.Told:
		about("imports loaded", "the build loads %s").add(reports.Pass, "")
	case file.Import.Target != "":
		about("imports not loaded", "the build does not load %s").said("the session's first request lacks its words").
			review("put a space after the path, save the file as UTF-8, and import through fewer files")
	}
}

func (j *judge) style(file *rehearsal.File) {
	switch {
	case j.misread(file):
	case slices.Contains(j.Loaded.Styles, file.Called):
		j.pass(file, "styles loaded", "the build loads %s", who)
	default:
		j.about(file, file.Asks.Get("name").Line, "styles not loaded", "the build does not list %s under its name", who).
			said(strings.Join(j.Loaded.Styles, ", ")).review(howToSave)
	}
}

func (j *judge) servers(file *rehearsal.File) {
	if j.Loaded.Servers == nil {
		j.untried(file, "a folder above the temporary one has servers that the build would start")
		return
	}
	j.repeated(file)
	line, why := rehearsal.SyntaxFault(file.File)
	if said := cmp.Or(firstWith(file.Said, "JSON"), firstWith(file.Said, `Missing "mcpServers"`)); said != "" {
		j.about(file, line, "servers "+file.Name, "the build loads no server of this file, as %s", cmp.Or(why, "they are not under `mcpServers`")).
			said(said).mendingCommas(file).fail(correctLine)
		return
	}
	for _, server := range j.User.Servers {
		name := rehearsal.Name(server.Name)
		isIt := func(loaded string) bool { return strings.HasSuffix(":"+loaded, ":"+name) }
		if server.File != file.Name || slices.ContainsFunc(j.Loaded.Servers, isIt) {
			continue
		}
		c := j.about(file, server.Line, "server "+name, "the build does not load the MCP server `%s`", name).on(name).
			said(cmp.Or(firstWith(file.Said, name), "its list of servers lacks it"))
		if file.Layer == setup.UserScope || file.Layer == setup.ProjectScope && file.Within != ".mcp.json" {
			c.review("servers are read from `.mcp.json` at the top of a project or a plugin; add your own with `claude mcp add --scope user`")
		} else {
			c.fail("give it a `command` with a list of `args`, or a `type` and a `url`")
		}
	}
	j.pass(file, "servers loaded", "the build loads %s", who)
}

func (j *judge) plugin(file *rehearsal.File) {
	if file.Plugin == "" {
		j.about(file, 1, "hooks outside a plugin", "the build reads a `hooks.json` only in a plugin, so these hooks do not run").
			said("it lists no plugin in this folder").review("move them under `hooks` in `settings.json`")
		return
	}
	j.repeated(file)
	for _, warning := range file.Said {
		if match := hookInWarning().FindStringSubmatch(warning); match != nil {
			j.ignoredHook(file, file.Copied.Root.Nearest(match[1]).Line, warning)
		}
	}
	switch {
	case slices.ContainsFunc(j.Files, func(f *rehearsal.File) bool { return f.Root == file.Root && f.Part == file.Part && j.faulted[f.Name] }):
	case j.Loaded.HasPlugin(file):
		j.pass(file, "valid plugins", "the build loads %s", who)
	default:
		j.untried(file, "the build does not list the plugin")
	}
}

var (
	// evenWithMasks marks the objections that no mask can cause.
	evenWithMasks = lazy.Regexp(`(?i)expected \w+, (?:but )?received|not found|unrecognized key|duplicate|must have|` +
		`unknown hook|cannot contain spaces|must start with|JSON Parse|JSON syntax`)
	hookInWarning = lazy.Regexp(`: (hooks\.[\w.]+): .*entry ignored`)
	keyInMessage  = lazy.Regexp(`errors: (\w+)|manifest(?:\.| sets ")(\w+)|\((\w+)\)$|^"(\w+)" in`)
)

func (j *judge) pluginErrors() {
	for _, e := range j.Loaded.PluginErrors {
		file := j.Concerned(e)
		if file == nil || strings.HasPrefix(e.Type, "mcp-") && file.Part == rehearsal.Servers {
			continue
		}
		key, message := path.Base(file.Within), j.AsUsers(e.Message)
		line, why := rehearsal.SyntaxFault(file.File)
		if match := keyInMessage().FindStringSubmatch(message); match != nil && why == "" {
			key = strings.Join(match[1:], "")
			line = file.Copied.Root.Get(key).Line
		}
		c := j.about(file, line, "plugins with invalid "+key, "the build refuses `%s` in %s", key, who).said(message)
		c.noun, c.owners = "plugin", []string{file.Plugin}
		switch {
		case file.Copied.Root.Get("modules").Exists() && why == "": // a mod's code may be built on installation
			c.ID, c.Message = "plugins without their module", fmt.Sprintf("the build does not load a module that %s names", who)
			c.review("check the module's path")
		case e.IsWarning:
			c.ID, c.Message = "plugins warned of "+key, fmt.Sprintf("the build warns about `%s` in %s", key, who)
			c.review(correctLine)
		case why != "" || file.Copied.Root.Get(key).Exists() && !file.Copied.Doubtful[key] || evenWithMasks().MatchString(message):
			c.mendingCommas(file).fail(correctLine)
		default:
			c.review("run `claude plugin validate` on its folder")
		}
	}
}
