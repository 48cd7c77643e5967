package trials

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/internal/setup/inert"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/probe"
	"reverify/internal/snapshot/trial"
	"reverify/internal/snapshot/trial/trialtest"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// judged lists each result but the passes and the uncounted skips, as status, subject and lines.
func judged(now Tried, accepted baseline.Trials) (string, baseline.Trials) {
	results, record := Judge(setup.Setup{}, now, accepted)
	var listed []string
	for _, r := range results {
		if r.Status != reports.Pass && (r.Status != reports.Skipped || r.Noted) {
			words := []string{string(r.Status), r.Subject}
			for _, place := range r.Places {
				words = append(words, fmt.Sprint(place.Line))
			}
			listed = append(listed, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
	}
	return strings.Join(listed, "; "), record
}

func tree(text string) jsontree.Node {
	file, _ := jsontree.Parse(text)
	return file.Root
}

func settings(text, kept string, warnings ...string) Tried {
	file := trialtest.Layer("s.json", setup.ProjectScope, text).Settings
	file.Kept, file.Effective, file.Warnings = tree(kept), tree(kept), warnings
	return Tried{OS: "linux", Settings: []trial.Settings{file}}
}

func TestSettings(t *testing.T) {
	const rules = "{\"permissions\": {\"deny\": [\n\"Write(x)\",\n\"Write(y)\", \"Edit(y)\"]}}"
	const mode = `{"permissions": {"defaultMode": "auto"}}`
	unenforced := func(rule string) string {
		return "Permission deny rule (a.json): " + rule + " is not matched by checks"
	}
	dropped, untried, managed := settings("{\n\"days\": 0}", ""), settings("{}", ""), settings(`{"a": true}`, `{"a": true}`)
	dropped.Settings[0].Dropped, untried.Settings[0].Err = []trial.Objection{{Path: "days"}}, errors.New("no answer")
	managed.Settings[0].Effective = tree("{}")
	for want, tried := range map[string]Tried{
		"":                               settings(`{"env": {"A": 1}}`, `{"env": {"A": "1"}}`),
		"fail days 2":                    dropped,
		"unknown 1":                      untried,
		"fail a 1":                       managed,
		"fail level 2":                   settings("{\"b\": 1,\n\"level\": \"turbo\"}", `{"b": 1}`),
		"fail Write 2; skipped 3":        settings(rules, rules, unenforced("Write(x)"), unenforced("Write(y)")),
		"fail Write 3":                   settings(rules, `{"permissions": {"deny": ["Write(x)", "Edit(y)"]}}`),
		"fail permissions.defaultMode 1": settings(mode, mode, `settings defaultMode "auto" ignored here`),
		"fail Stop 2": settings("{\"hooks\": {\"Stop\": [{\"a\": 1},\n{\"a\": 2},\n{\"a\": 3}]}}",
			`{"hooks": {"Stop": [{"a": 1}, {"a": 3}]}}`),
	} {
		got, _ := judged(tried, baseline.Trials{})
		testenv.Equal(t, got, want)
	}
}

func TestAWarningIsQuietOnceAccepted(t *testing.T) {
	const rule = `{"permissions": {"deny": ["Gone"]}}`
	tried := settings(rule, rule, `Permission deny rule "Gone" matches no known tool`)
	first, record := judged(tried, baseline.Trials{})
	second, record := judged(tried, record)
	third, _ := judged(tried, record)
	testenv.Equal(t, first+", "+second+", "+third, "review Gone 1, skipped Gone 1, skipped Gone 1")
}

// agent is one whose model, effort and tools stand on lines 4 to 6. got is its model, effort and tools.
func agent(asks, got string, warnings ...string) Tried {
	definition := setup.Definition{File: "a.md", Fields: []setup.Field{
		{Key: "model", Line: 4}, {Key: "effort", Line: 5}, {Key: "tools", Line: 6},
	}}
	tried := trial.Agent{Definitions: []setup.Definition{definition}, Copy: inert.CopyAgent(asks), Warnings: warnings}
	if words := strings.Fields(got); len(words) > 0 {
		tried.Loaded, tried.Got = true, probe.Subagent{Model: words[0], Effort: words[1], Tools: words[2:]}
	}
	return Tried{OS: "linux", Date: "2030-01-02", Agents: []trial.Agent{tried}, ToolNames: map[string]string{"Task": "Agent"}}
}

func TestAgentsOnAFirstRun(t *testing.T) {
	const file = "Agent file ~/tried-agent-00.md "
	for _, c := range []struct {
		tried Tried
		want  string
	}{
		{agent("tools: Read, PowerShell, mcp__a__b", "m low Read"), ""},
		{agent("tools: Task", "m low Agent"), ""},
		{agent("name: a", ""), "fail 1"},
		{agent("tools: Gone", "m low"), "fail 6"},
		{agent("tools: mcp__a__b", "m low"), ""},
		{agent("tools: Read, Grep\neffort: low", "m none Read"), "skipped 5; skipped 6"},
		{agent("effort: turbo", "m low", file+"has invalid effort 'turbo'"), "fail effort 5"},
		{agent("isolation: worktree", "m low", file+"has invalid isolation value 'null'"), ""},
		{agent("", "m low", file+`has a key that it does not recognize: "mine", "tool" (did you mean "tools"?)`),
			"review tool 1; skipped 1"},
		{agent("model: old", "old low", "'old' is deprecated; end-of-life on January 1st, 2030"), "fail old 4"},
		{agent("model: old", "old low", "'old' is deprecated; end-of-life on January 3rd, 2030"), "review old 4"},
	} {
		got, _ := judged(c.tried, baseline.Trials{})
		testenv.Equal(t, got, c.want)
	}
}

func TestOnlyAChangeThatTheBuildMadeIsAFinding(t *testing.T) {
	const asks = "model: small\neffort: low\ntools: Read, Grep"
	on := func(tried Tried, small, settings string) Tried {
		tried.Aliases = map[string]snapshot.Alias{"small": {Model: small}}
		tried.Layers = trial.Layers{trialtest.Layer("s.json", setup.UserScope, settings)}
		return tried
	}
	_, accepted := judged(on(agent(asks, "small-1 none Grep Read"), "small-1", ""), baseline.Trials{})
	for _, c := range []struct {
		now  Tried
		want string
	}{
		{on(agent(asks, "small-2 none Grep Read"), "small-2", ""), "skipped 5"},
		{on(agent(asks, "small-2 low Grep Read"), "small-2", ""), "review small 5"},
		{on(agent(asks, "small-2 low Grep Read"), "small-2", `{"model": "big"}`), "review small 5"},
		{on(agent(asks, "big-1 none Grep Read"), "small-1", ""), "review small 4"},
		{on(agent(asks, "small-1 none Bash Read"), "small-1", ""), "review Grep 6; review Bash 6"},
		{on(agent("model: big\neffort: low\ntools: Read", "big-1 low Read"), "small-1", ""), ""},
		{on(agent(asks, "big-1 low Grep Read"), "small-1", `{"env": {"CLAUDE_CODE_SUBAGENT_MODEL": "big"}}`), ""},
	} {
		got, record := judged(c.now, accepted)
		testenv.Equal(t, got, c.want)
		again, _ := judged(c.now, record)
		testenv.Lacks(t, again, "review")
	}
	failed := agent(asks, "")
	failed.Agents[0].Err = errors.New("no answer")
	got, record := judged(failed, accepted)
	testenv.Equal(t, got+fmt.Sprint(record), "unknown 1"+fmt.Sprint(accepted))
}

func TestManyAgentsWithOneCauseAreOneFinding(t *testing.T) {
	var tried Tried
	for i := range 200 {
		one := agent(fmt.Sprint("tools: Gone\nmaxTurns: ", i), "m low").Agents[0]
		one.Definitions[0].Name, one.Definitions[0].File = fmt.Sprint(i), fmt.Sprint(i, ".md")
		tried.Agents = append(tried.Agents, one)
	}
	results, _ := Judge(setup.Setup{}, tried, baseline.Trials{})
	testenv.Equal(t, fmt.Sprint(len(results), len(results[0].Places)), "1 200")
	testenv.Contains(t, results[0].Message, "200 agents", "`Gone`")
}

func TestAPluginFailsOnlyOnWhatNoStandInCaused(t *testing.T) {
	plugin := trial.Plugin{Copy: inert.Plugin{Originals: map[string]jsontree.Node{
		inert.Manifest: tree("{\n\"author\": \"me\",\n\"kind\": \"fancy\",\n\"mine\": 1}"),
	}}}
	remark := func(path, message string, isError bool) trial.Remark {
		return trial.Remark{File: inert.Manifest, Objection: trial.Objection{Path: path, Message: message}, IsError: isError}
	}
	plugin.Remarks = []trial.Remark{
		remark("author", "expected object, received string", true), remark("kind", "Invalid option", true),
		remark("mine", "Unknown field", false), remark("version", "No version", false),
	}
	got, _ := judged(Tried{Plugins: []trial.Plugin{plugin}}, baseline.Trials{})
	testenv.Equal(t, got, "fail 2; skipped 3; skipped 4")
}
