package rehearsed

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/check"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
)

var commandLine = lazy.Regexp(`^[\w.-]+ +\S`)

func (j *judge) servers(file *rehearsal.File) {
	if j.Loaded.Servers == nil {
		j.untried(file, "a folder above the temporary one has servers that the build would start")
		return
	}
	j.repeated(file, file.Copied.Root)
	line, why := rehearsal.SyntaxFault(file.File)
	if said := cmp.Or(firstWith(file.Said, "JSON"), firstWith(file.Said, `Missing "mcpServers"`)); said != "" {
		c := j.about(file, line, "servers "+file.Name, "the build loads no server of this file, as %s",
			cmp.Or(why, "they are not under `mcpServers`"))
		mendingCommas(c, file).Said(said).Fail(correctLine)
		return
	}
	for _, server := range j.User.Servers {
		name := rehearsal.Name(server.Name)
		isIt := func(loaded string) bool { return strings.HasSuffix(":"+loaded, ":"+name) }
		about := func(format string) *check.Cause {
			return j.about(file, server.Line, "server "+name, format, name).On(name)
		}
		switch said := cmp.Or(firstWith(file.Said, name), "its list of servers lacks it"); {
		case server.File != file.Name:
		case slices.ContainsFunc(j.Loaded.Servers, isIt):
			if commandLine().MatchString(file.JSON.Root.Get("mcpServers", server.Name, "command").Text) {
				about("the `command` of the MCP server `%s` is a whole line, which is taken for a program's name").
					Quoting("the file", "it has a space after its first word").Review("move all but the program to `args`")
			}
		case server.Scope == setup.ProfileScope || file.Layer == setup.ProjectScope && file.Within != ".mcp.json":
			j.about(file, server.Line, "servers out of place", "the build loads no MCP server from here: %s", what).
				Listing(name).Said(said).
				Review("servers are read from `.mcp.json` at the top of a project or a plugin; add your own with `claude mcp add --scope user`")
		default:
			about("the build does not load the MCP server `%s`").Said(said).Fail("give it a `command` with a list of `args`, or a `type` and a `url`")
		}
	}
	j.pass(file, "servers loaded", "the build loads %s", who)
}

func (j *judge) plugin(file *rehearsal.File) {
	if file.Plugin == "" {
		j.about(file, 1, "hooks outside a plugin", "the build reads a `hooks.json` only in a plugin, so these hooks do not run").
			Said("it lists no plugin in this folder").Review("move them under `hooks` in `settings.json`")
		return
	}
	j.repeated(file, file.Copied.Root)
	for _, warning := range file.Said {
		if match := hookInWarning().FindStringSubmatch(warning); match != nil {
			j.ignoredHook(file, file.Copied.Root.Nearest(match[1]).Line, warning)
		}
	}
	isFaulted := func(f *rehearsal.File) bool { return f.Root == file.Root && f.Part == file.Part && j.Faulted(f.Name) }
	switch {
	case slices.ContainsFunc(j.Files, isFaulted):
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
		c := j.about(file, line, "plugins with invalid "+key, "the build refuses `%s` in %s", key, who).Of("plugin", file.Plugin).Said(message)
		switch {
		case file.Copied.Root.Get("modules").Exists() && why == "": // a mod's code may be built on installation
			c.ID, c.Message = "plugins without their module", fmt.Sprintf("the build does not load a module that %s names", who)
			c.Review("check the module's path")
		case e.IsWarning:
			c.ID, c.Message = "plugins warned of "+key, fmt.Sprintf("the build warns about `%s` in %s", key, who)
			c.Review(correctLine)
		case why != "" || file.Copied.Root.Get(key).Exists() && !file.Copied.Doubtful[key] ||
			evenWithMasks().MatchString(message):
			mendingCommas(c, file).Fail(correctLine)
		default:
			c.Review("run `claude plugin validate` on its folder")
		}
	}
}
