package witness

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/names"
	"reverify/internal/rehearsal"
	"reverify/internal/session"
)

// argumentKind is what a rule's pattern is about.
type argumentKind int

const (
	takesCommand argumentKind = iota + 1
	takesPath
	takesAddress
	takesName
)

// tool says how to call one. Its input has ARG for the argument, which is usual unless a pattern gives one.
type tool struct {
	kind         argumentKind
	input, usual string
	// mayRun is set if a call with a harmless argument has no effect outside the scratch folder.
	mayRun bool
}

const (
	anything   = rehearsal.Anything
	workDir    = session.Home + "/" + session.WorkDir
	agentInput = `{"description":"witness","prompt":"witness","subagent_type":ARG,"run_in_background":false}`
)

// tools has those that need an input, and those that a pattern may well mean. Any other is called with none.
// PowerShell has no input, as it is never called: nothing here can keep its commands from running.
var tools = map[string]tool{
	"Bash":       {takesCommand, `{"command":ARG}`, anything, true},
	"PowerShell": {kind: takesCommand},
	"Read":       {takesPath, `{"file_path":ARG}`, workDir + "/read", true},
	"Write":      {takesPath, `{"file_path":ARG,"content":" "}`, workDir + "/write", true},
	"Edit":       {takesPath, `{"file_path":ARG,"old_string":"","new_string":" "}`, workDir + "/edit", true},
	"Glob":       {takesPath, `{"pattern":"x","path":ARG}`, workDir, true},
	"Grep":       {takesPath, `{"pattern":"x","path":ARG}`, workDir, true},
	"WebFetch":   {takesAddress, `{"url":ARG,"prompt":"x"}`, "https://" + anything + ".invalid/", false},
	"Agent":      {takesName, agentInput, "general-purpose", true},
	"Task":       {takesName, agentInput, "general-purpose", true},
	"Skill":      {takesName, `{"skill":ARG}`, ownSkill, true},

	"NotebookEdit": {takesPath, `{"notebook_path":ARG,"new_source":"x"}`, workDir + "/x.ipynb", false},
	"MultiEdit":    {takesPath, `{"file_path":ARG}`, workDir + "/x", false},
	"WebSearch":    {input: `{"query":"witness"}`},
	"TodoWrite":    {input: `{"todos":[]}`, mayRun: true},
	"TaskCreate":   {input: `{"subject":"x","description":"x"}`, mayRun: true},
	"SendMessage":  {input: `{"to":"` + anything + `","message":"x","summary":"x"}`},
	"Workflow":     {input: `{"script":"export const meta = {name: 'x', description: 'x'}\nreturn 1"}`},
	"AskUserQuestion": {input: `{"questions":[{"question":"x?","header":"x","multiSelect":false,` +
		`"options":[{"label":"a","description":"a"},{"label":"b","description":"b"}]}]}`},
	"ExitPlanMode": {input: "{}"}, "EnterPlanMode": {input: "{}"}, "ReadMcpResourceTool": {input: "{}"},
}

var toolNames = slices.Sorted(maps.Keys(tools))

// spelled returns a known tool's name for the same in any case, and any other name as it is.
func spelled(name string) string {
	return cmp.Or(names.Spelled(name, toolNames), strings.TrimSpace(name))
}

// call is a witness. A parameter is one more member of its input, as JSON.
type call struct{ tool, argument, parameter string }

func usualCall(name string) call { return call{tool: name, argument: tools[name].usual} }

func (c call) isServers() bool { return strings.HasPrefix(c.tool, "mcp__") }

func (c call) canBeMade() bool { return tools[c.tool].kind == 0 || tools[c.tool].input != "" }

var plainCommand = lazy.Regexp(`^[\w ./:@,+-]+(?: \|\| true)?$`)

// isHarmless reports whether nothing would come of the call, even if the build ran it without asking.
func (c call) isHarmless() bool {
	switch tools[c.tool].kind {
	case takesCommand:
		return plainCommand().MatchString(c.argument)
	case takesPath:
		return strings.HasPrefix(c.argument, session.Home+"/")
	}
	return true
}

func (c call) scripted(shouldRun bool) session.Call {
	input := strings.Replace(cmp.Or(tools[c.tool].input, "{}"), "ARG", string(session.JSON(c.argument)), 1)
	if c.parameter != "" {
		input = strings.TrimSuffix(input, "}") + "," + c.parameter + "}"
	}
	mayRun := tools[c.tool].mayRun && c.isHarmless() || c.isServers()
	return session.Call{Tool: c.tool, Input: json.RawMessage(input), Approve: shouldRun && mayRun}
}

// shown names the call for a message.
func (c call) shown(words rehearsal.Words) string {
	argument := strings.NewReplacer(workDir+"/", "", session.Home, "~", " || true", "").Replace(c.argument)
	if c.argument == tools[c.tool].usual {
		argument = strings.ReplaceAll(c.parameter, `"`, "")
	}
	if argument == "" {
		return "a call to " + c.tool
	}
	return c.tool + " `" + words.Undo(argument) + "`"
}

var (
	parameterRule = lazy.Regexp(`^(model|isolation|effort):\s*([a-z]+)$|^(\w+):(true|false)$`)
	fieldPrefix   = lazy.Regexp(`^(?:command|file_path|path|url|domain):\s*([^*]|\*.)`)
	// prefixMark is the older spelling of " *", after the first word or at the end.
	prefixMark   = lazy.Regexp(`^([\w-]+):\* |:\*$`)
	commandShape = lazy.Regexp(`^[\w ./:=@,+~%|&;<>"'$-]+$`)
	// patternSyntax is a regular expression's, which a rule does not take. Of a choice, the first is meant.
	patternSyntax = lazy.Regexp(`^\^|^\.\*|\$$|\B\((\w+)(?:\|\w+)+\)`)
)

// covered returns the calls that a masked pattern plainly means, of which one must be covered, or none if it is not
// plain. anchor is the folder that one leading slash counts from.
func covered(name, pattern, anchor string) []call {
	c := usualCall(name)
	if found := parameterRule().FindStringSubmatch(pattern); found != nil && tools[name].input != "" {
		c.parameter = `"` + found[1] + found[3] + `":` + cmp.Or(found[4], `"`+found[2]+`"`)
		return []call{c}
	}
	pattern = fieldPrefix().ReplaceAllString(strings.TrimSpace(pattern), "$1")
	fill := strings.NewReplacer("*", anything).Replace
	switch kind := tools[name].kind; {
	case pattern == "" || pattern == "*":
	case kind == takesCommand:
		pattern = patternSyntax().ReplaceAllString(pattern, "$1")
		c.argument = strings.TrimSpace(fill(prefixMark().ReplaceAllString(pattern, "$1 * ")))
		if !commandShape().MatchString(c.argument) || strings.Count(c.argument, `"`)%2+strings.Count(c.argument, "'")%2 > 0 {
			return nil
		}
		if strings.HasSuffix(pattern, "*:*") { // as in scp *:*, where the colon is text
			return []call{{tool: name, argument: fill(pattern)}, c}
		}
	case kind == takesPath:
		if c.argument = pathIn(pattern, anchor); c.argument == "" {
			return nil
		}
	case kind == takesAddress:
		c.argument = "https://" + fill(strings.TrimPrefix(strings.TrimPrefix(pattern, "https://"), "http://"))
	case kind == takesName:
		c.argument, _, _ = strings.Cut(strings.TrimSuffix(pattern, ":*"), " ")
	default:
		return nil
	}
	return []call{c}
}

var (
	homeStart    = lazy.Regexp(`^(?:` + rehearsal.HomeVariable + `)`)
	projectStart = lazy.Regexp(`^` + rehearsal.ProjectVariable)
	drive        = lazy.Regexp(`^/{0,2}([A-Za-z]):?/`)
)

// pathIn returns a file that a pattern plainly means, or nothing.
func pathIn(pattern, anchor string) string {
	p := projectStart().ReplaceAllString(homeStart().ReplaceAllString(strings.Trim(pattern, `"'`), "~"), ".")
	onWindows := runtime.GOOS == "windows"
	if onWindows {
		p = strings.ReplaceAll(p, `\`, "/")
	}
	if strings.HasPrefix(p, "//**/") {
		p = p[2:]
	}
	p = rehearsal.Example(p)
	isAbsolute := strings.HasPrefix(p, "//") || strings.Contains(p, ":/") || strings.HasPrefix(p, "/") && anchor == "/"
	switch {
	case strings.ContainsAny(p, `[]\!$%^`) || !strings.Contains(p, "zq"):
		return ""
	case isAbsolute && onWindows && drive().MatchString(p):
		return path.Clean(drive().ReplaceAllString(p, "$1:/"))
	case isAbsolute && (onWindows || p[0] != '/'): // it is for another system
		return ""
	case isAbsolute:
		return path.Clean(p)
	case strings.HasPrefix(p, "~/"):
		p = path.Join(session.Home, p[1:])
	case strings.HasPrefix(p, "/"):
		p = path.Join(anchor, p)
	default:
		p = path.Join(workDir, p)
	}
	if !strings.HasPrefix(p, session.Home+"/") {
		return ""
	}
	return p
}

// nested returns the same call one folder down, for a pattern that does not say at what depth it counts.
func nested(calls []call, pattern string) []call {
	if len(calls) == 0 || !strings.HasPrefix(pattern, "zq") || !strings.HasPrefix(calls[0].argument, workDir+"/") {
		return nil
	}
	return []call{{tool: calls[0].tool, argument: workDir + "/sub" + strings.TrimPrefix(calls[0].argument, workDir)}}
}

// serverCalls returns the MCP tools that a name stands for, which may lack the server's part or the tool's.
func serverCalls(name string) []call {
	parts := strings.Split(strings.Trim(name[len("mcp"):], "_:./ "), "__")
	if parts[0] = cmp.Or(parts[0], "x"); len(parts) == 1 {
		return []call{{tool: "mcp__" + parts[0] + "__x"}, {tool: "mcp__x__" + parts[0]}}
	}
	return []call{{tool: "mcp__" + strings.Join(parts, "__")}}
}
