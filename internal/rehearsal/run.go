package rehearsal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/session"
	"reverify/internal/setup/jsontree"
)

// Sent is what the build sent to the API. Its Model is empty if it sent nothing, and then Refusal may say why.
type Sent struct {
	Model, Effort string
	Tools         []string
	Refusal       string
}

// Seen is what the build did with one file.
type Seen struct {
	// ListedAs is the name under which the build lists the file's description.
	ListedAs string
	// Told is set if the session's first request has the file's text, or a skill's description.
	Told bool
	// ToldLater is set if its text came once a file had been read. WasDue says that each file which it means was read.
	ToldLater, WasDue bool
	// Sent is by an agent, or for a skill that was invoked. Misread says that front matter was sent as its prompt.
	Sent    Sent
	Misread bool
	// Said has the build's warnings about the file, which name it as the user does.
	Said []string
}

// observed is all that is kept of a start. The transcript is not, as it can hold instructions from folders above.
type observed struct {
	Session Sent
	Loaded  Loaded
	Files   []Seen
}

// The steps that begin every start.
const (
	initializeStep = iota
	settingsStep
	_
	promptStep
)

var noHooks = session.Step{Control: "apply_flag_settings", Fields: []byte(`{"settings":{"disableAllHooks":true}}`)}

// Run has the build load the copy, invoke each skill that may change what is sent, and start each agent.
func (c *Copy) Run(ctx context.Context, runner *session.Runner) {
	script, turns := c.scripted()
	seen, err := session.Remember(runner, string(session.JSON(script)), func() (observed, error) {
		transcript, err := runner.Start(ctx, script)
		if errors.Is(err, session.ErrServersAbove) {
			script.Servers = false
			transcript, err = runner.Start(ctx, script)
		}
		if err != nil {
			return observed{}, err
		}
		return c.observe(transcript, turns, script.Servers)
	})
	c.Session, c.Loaded, c.Err = seen.Session, seen.Loaded, err
	for i, file := range seen.Files {
		c.Files[i].Seen = file
		for k, line := range file.Said {
			file.Said[k] = c.AsUsers(line)
		}
	}
}

// turn is where a definition was put to work: in a step, and for an agent in a call of that step.
type turn struct {
	file       *File
	step, call int
}

func (c *Copy) scripted() (session.Script, map[string]turn) {
	script, turns := c.Script, map[string]turn{}
	script.Debug, script.Trusted, script.Unrecorded = true, true, true
	script.Steps = []session.Step{{Control: "initialize"}, {Control: "get_settings"}, noHooks, {Prompt: "hello"}}
	c.readMeant(&script)
	launch := session.Step{Prompt: "hello", Until: session.AgentsLaunch}
	sameName := map[string]int{}
	for _, file := range c.Files {
		sameName[file.Called]++
	}
	for _, file := range c.Files {
		if sameName[file.Called] > 1 { // it may be hidden, so it can answer for no other
			file.twin = file.mark
		}
		asks := file.Asks.Value("model") + file.Asks.Value("effort") + file.Asks.Value("agent")
		if _, isTaken := turns[file.twin]; !isTaken && file.Part == Skill && (asks != "" || file.MayBeMisread) {
			turns[file.twin] = turn{file: file, step: len(script.Steps)}
			script.Steps = append(script.Steps, session.Step{Prompt: "/" + file.Called})
		}
	}
	calls := map[string]int{}
	for _, file := range c.Files {
		if _, isTaken := turns[file.twin]; isTaken || file.Part != Agent {
			continue
		}
		if _, isCalled := calls[file.Called]; !isCalled {
			input := map[string]string{"description": "test", "prompt": "hello", "subagent_type": file.Called}
			calls[file.Called], launch.Calls = len(launch.Calls), append(launch.Calls,
				session.Call{Tool: "Agent", Input: session.JSON(input)})
		}
		turns[file.twin] = turn{file, len(script.Steps), calls[file.Called]}
	}
	if len(launch.Calls) > 0 {
		all := strconv.Itoa(len(launch.Calls))
		script.Env = map[string]string{"CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS": all, "CLAUDE_CODE_MAX_TOOL_USE_CONCURRENCY": all}
		script.Steps = append(script.Steps, launch)
	}
	return script, turns
}

// listing is an agent or a command in the answer to initialize.
type listing struct{ Name, Description string }

var markIn = lazy.Regexp(`reverify-\d+-(?:head|body)`)

func (c *Copy) observe(t session.Transcript, turns map[string]turn, withServers bool) (seen observed, err error) {
	var lists struct {
		Commands, Agents []listing
		Styles           []string `json:"available_output_styles"`
	}
	first := t.Answers[promptStep]
	if json.Unmarshal(t.Answers[initializeStep].Response, &lists) != nil || first.Model == "" ||
		t.Answers[settingsStep].Refusal != "" {
		return seen, fmt.Errorf("the build did not list what it loaded, or sent no request: %.200s", first.Result)
	}
	seen.Session, seen.Loaded = sentOf(first.Request), loadedOf(t, withServers)
	seen.Loaded.Styles, seen.Loaded.Commands = lists.Styles, map[string]string{}
	listed, told := map[string]string{}, map[string]bool{}
	for _, item := range slices.Concat(lists.Commands, lists.Agents) {
		listed[markIn().FindString(item.Description)] = item.Name
	}
	for _, command := range lists.Commands {
		seen.Loaded.Commands[command.Name] = fmt.Sprintf("%.80s", command.Description)
	}
	for _, mark := range markIn().FindAllString(first.System+first.Context+first.ToolDescriptions["Skill"], -1) {
		told[mark] = true
	}
	said := c.attribute(seen.Loaded.Warnings)
	for _, file := range c.Files {
		own := Seen{ListedAs: listed[file.mark+"head"], Told: told[file.mark+"head"] || told[file.mark+"body"], Said: said[file]}
		if at, isTried := turns[file.twin]; isTried {
			own.Sent, own.Misread = at.outcome(t)
		}
		seen.Files = append(seen.Files, own)
	}
	c.afterReading(t, seen.Files)
	return seen, nil
}

func sentOf(request session.Request) Sent {
	return Sent{Model: request.Model, Effort: request.Effort, Tools: request.ToolNames}
}

// outcome takes only a request that has the file's own text, as another file may answer to its name.
func (at turn) outcome(t session.Transcript) (sent Sent, misread bool) {
	for _, request := range t.Requests {
		text := request.SkillText() + request.Context
		if request.Step != at.step {
			continue
		} else if at.file.Part == Agent {
			text = t.Subagents[request.Subagent].System
		}
		if before, _, found := strings.Cut(text, at.file.body()); found {
			return sentOf(request), strings.HasSuffix(strings.TrimSpace(before), "---")
		}
	}
	if at.file.Part != Agent {
		return sent, false
	}
	result := t.Answers[at.step].Results[at.call]
	if result.IsError {
		sent.Refusal = result.Text
	}
	for _, event := range t.EventsOf("task_notification") { // an agent in the background fails later
		var task struct {
			Call            string `json:"tool_use_id"`
			Status, Summary string
		}
		if json.Unmarshal(event.Raw, &task) == nil && task.Call == result.ID && task.Status == "failed" {
			sent.Refusal = task.Summary
		}
	}
	return sent, false
}

var (
	logLine = lazy.Regexp(`(?m)^\S+ \[([A-Z]+)\] (?:\[(?:permissions|skills|agents)\] )?(.*)`)
	// complaint tells the warnings that builds log only for debugging.
	complaint = lazy.Regexp(`(?:[Aa]gent file|Skill|[Cc]ommand) .*(?:invalid|missing)|not available|Failed to parse`)
	// namedPart finds the agent or skill that a warning names without its path.
	namedPart = lazy.Regexp(`^\[?(Agent:?|Skill|Forked command|Plugin command|Frontmatter .* in|Plugin) '?([^\s'\]]*[^\s':\]])`)
)

func loadedOf(t session.Transcript, withServers bool) Loaded {
	var init struct {
		Servers  []listing     `json:"mcp_servers"`
		Errors   []PluginError `json:"plugin_errors"`
		Warnings []PluginError `json:"plugin_warnings"`
		Plugins  []struct{ Path string }
	}
	for _, event := range t.EventsOf("init") {
		_ = json.Unmarshal(event.Raw, &init) // an old build lacks some
	}
	settings, _ := jsontree.Parse(string(t.Answers[settingsStep].Response)) // it came as JSON
	loaded := Loaded{Settings: settings.Root, Agents: t.Init.Agents, PluginErrors: init.Errors, Warnings: warningsOf(t)}
	for _, warning := range init.Warnings {
		warning.IsWarning = true
		loaded.PluginErrors = append(loaded.PluginErrors, warning)
	}
	for _, plugin := range init.Plugins {
		loaded.Plugins = append(loaded.Plugins, oneLine(plugin.Path))
	}
	if withServers {
		loaded.Servers = []string{}
	}
	for _, server := range init.Servers {
		loaded.Servers = append(loaded.Servers, server.Name)
	}
	return loaded
}

// warningsOf returns the warnings in a session's log, and what it wrote to standard error, each once.
func warningsOf(t session.Transcript) []string {
	lines := strings.Split(t.Stderr, "\n")
	for _, match := range logLine().FindAllStringSubmatch(t.Debug, -1) {
		if match[1] == "WARN" || match[1] == "ERROR" || complaint().MatchString(match[2]) {
			_ = json.Unmarshal([]byte(match[2]), &match[2]) // one of several lines is logged as a quoted text
			lines = append(lines, match[2])
		}
	}
	for i, line := range lines {
		lines[i] = oneLine(line)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.NewReplacer(`\"`, `"`, `\\`, "/", `\`, "/").Replace(text)), " ")
}

var scratchPath = lazy.Regexp(session.Home + `/([^\s"']+\.(?:md|json|txt))`)

// attribute gives each warning to the file whose path or name it has.
func (c *Copy) attribute(warnings []string) map[*File][]string {
	byKey, said := map[string]*File{}, map[*File][]string{}
	for _, file := range c.Files {
		byKey[file.Path], byKey[string(file.Part)+" "+file.Called] = file, file
		if file.Part == Plugin && file.Copied.Root.Get("hooks").Kind == jsontree.Object {
			byKey["hooks of "+file.Plugin] = file
		}
	}
	for _, line := range warnings {
		var file *File
		if match := scratchPath().FindStringSubmatch(line); match != nil {
			file = byKey[match[1]]
		} else if match := namedPart().FindStringSubmatch(line); match != nil && strings.HasPrefix(match[1], "Agent") {
			file = byKey[string(Agent)+" "+match[2]]
		} else if match != nil && match[1] == "Plugin" {
			file = byKey["hooks of "+match[2]]
		} else if match != nil {
			file = byKey[string(Skill)+" "+match[2]]
		}
		said[file] = append(said[file], line)
	}
	return said
}

var scratchFolder = lazy.Regexp(session.Home + `/(?:plugins/\d+/|work/)?`)

// AsUsers puts the user's names for files into the build's words.
func (c *Copy) AsUsers(line string) string {
	line = scratchPath().ReplaceAllStringFunc(oneLine(line), func(at string) string {
		if i := slices.IndexFunc(c.Files, func(file *File) bool { return session.Home+"/"+file.Path == at }); i >= 0 {
			return cmp.Or(c.Files[i].Name, at)
		}
		return at
	})
	return markIn().ReplaceAllString(scratchFolder().ReplaceAllString(line, ""), "x")
}

// Choice is what is sent once a model is chosen by that name.
type Choice struct {
	Sent
	Warnings []string
}

// TryModels chooses each model in turn, in one session.
func (c *Copy) TryModels(ctx context.Context, runner *session.Runner, models []string) (map[string]Choice, error) {
	script := c.Script
	script.Memory, script.Servers, script.Trusted, script.Debug, script.Steps = false, false, true, true, []session.Step{noHooks}
	for _, model := range models {
		script.Steps = append(script.Steps, session.SetModel(Model(model)), session.Step{Prompt: "hello"})
	}
	return session.Remember(runner, string(session.JSON(script)), func() (map[string]Choice, error) {
		t, err := runner.Start(ctx, script)
		if err != nil {
			return nil, err
		}
		choices := map[string]Choice{}
		for i, model := range models {
			sent := Sent{Refusal: t.Answers[1+2*i].Refusal}
			if sent.Refusal == "" {
				sent = sentOf(t.Answers[2+2*i].Request)
			}
			choices[model] = Choice{sent, warningsOf(t)}
		}
		return choices, nil
	})
}
