package lint

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/manual"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/probe"
	"reverify/reports"
)

type files map[string]string

func (f files) read(t *testing.T) setup.Setup {
	t.Setenv("CLAUDE_CONFIG_DIR", t.TempDir())
	dir := t.TempDir()
	for name, text := range f {
		testenv.Write(t, filepath.Join(dir, filepath.FromSlash(name)), text)
	}
	return setup.Read(setup.Sources{Folders: []setup.Source{{Name: ".", Path: dir}}})
}

func table(names ...string) string {
	return "| Name | Use |\n| - | - |\n| `" + strings.Join(names, "` | Does it. |\n| `") + "` | Does it. |\n"
}

func madeUpDocs() manual.Index {
	pages := []manual.Page{
		{Slug: "tools-reference", Text: table("Bash", "Edit", "Agent", "AskUser")},
		{Slug: "settings", Text: table("model", "onlyInDocs")},
		{Slug: "env-vars", Text: table("CLAUDE_CODE_DOCUMENTED", "ONCE_READ")},
		{Slug: "cli-reference", Text: table("--print")},
		{Slug: "commands", Text: table("/help") + "| `/vim` | Removed in v1.0.1. |\n"},
		{Slug: "skills", Text: "## Frontmatter reference\n\n" + table("name", "allowed-tools")},
		{Slug: "sub-agents", Text: "## Supported frontmatter fields\n\n" + table("name", "tools")},
		{Slug: "hooks", Text: "## PreToolUse\n\nBefore a call.\n\n" +
			"## SessionStart\n\nIt matches `startup` or `resume`.\n"},
	}
	var slugs []string
	for _, page := range pages {
		slugs = append(slugs, page.Slug)
	}
	return manual.New(slugs).With(pages)
}

func madeUp() Known {
	known := Known{Docs: madeUpDocs(), Strings: map[string]bool{}, Build: &snapshot.Snapshot{
		Tools:         map[string]map[string][]string{"Bash": nil, "Edit": nil, "Agent": nil, "WebFetch": nil},
		OptionalTools: []string{"SendNote"},
		Keys: map[string]snapshot.Option{
			"model": {}, "env": {}, "hooks.*.matcher": {}, "hooks.*.hooks.type": {}, "hooks.*.hooks.command": {}, "hooks.*.hooks.timeout": {},
			"permissions.allow": {}, "permissions.deny": {},
			"permissions.defaultMode": {}, "cleanupPeriodDays": {}, "servers.*.source": {},
		},
		Commands: map[string]snapshot.Command{"review": {Aliases: []string{"look"}}}, Agents: []string{"Explore"},
		HookEvents: []string{"PreToolUse", "SessionStart", "Stop"}, HookVariables: []string{"CLAUDE_PROJECT_DIR"},
		HookToolNames: map[string]string{"Task": "Agent"}, MatcherListCharacters: "-, ",
	}}
	for _, name := range append(strings.Fields("Task MultiEdit TeamCreate hooks env oldKey CLAUDE_CODE_HIDDEN CLAUDE_CODE_DOCUMENTED"), landmarks...) {
		known.Strings[name] = true
	}
	return known
}

// open lists the results that change the exit code, each with its places.
func open(results []reports.Result) string {
	var lines []string
	for _, r := range results {
		if r.Status == reports.Pass || r.Status == reports.Skipped {
			continue
		}
		line := fmt.Sprint(r.Status, " ", r.Subject)
		for _, place := range r.Places {
			line += fmt.Sprint(" ", place.File, ":", place.Line)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func message(results []reports.Result, id string) string {
	if at := slices.IndexFunc(results, func(r reports.Result) bool { return r.ID == id }); at >= 0 {
		return results[at].Message
	}
	return ""
}

func hooks(event, matcher, command string) string {
	return fmt.Sprintf(`{"hooks": {%q: [{"matcher": %q, "hooks": [{"type": "command", "command": %q}]}]}}`, event, matcher, command)
}

func TestAMatcherFailsOnlyIfItCanMatchNothing(t *testing.T) {
	for matcher, want := range map[string]string{
		"*": "", "Edit|MultiEdit": "", "Edit, Bash": "", "Task": "", "AskUser": "", "SendNote": "", "mcp__db__.*": "", "bash|Bash": "",
		"mcp__team-db__query": "", "^(?!Bash)": "", ".*delete.*": "", "Bash(.*)": "", "Web(Fetch|Search)": "",
		"mcp__db": "fail mcp__db", "Bash|mcp__team-db": "fail mcp__team-db", "bash": "fail bash", "Webfetch": "fail Webfetch",
		"Bogus": "fail Bogus", "Edit(*.py)": "fail Edit(*.py)", "Bash(git:*)": "fail Bash(git:*)", `tool == "Bash"`: `fail tool == "Bash"`,
		"Edit:*.ts|Bash(ls)": "fail Edit:*.ts|Bash(ls)", "Edit|Bash(ls)": "",
		"MultiEdit": "review MultiEdit", "Bash|TeamCreate": "review TeamCreate",
	} {
		got := open(Check(files{"settings.json": hooks("PreToolUse", matcher, "date")}.read(t), madeUp(), nil))
		testenv.Equal(t, matcher+": "+strings.TrimSuffix(got, " settings.json:1"), matcher+": "+want)
	}
}

func TestTheBuildDecidesWhatAHyphenOrACommaMeans(t *testing.T) {
	older := madeUp()
	older.Build.MatcherListCharacters = ""
	testenv.Equal(t, open(Check(files{"settings.json": hooks("PreToolUse", "mcp__team-db", "date")}.read(t), older, nil)), "")
	testenv.Contains(t, open(Check(files{"settings.json": hooks("PreToolUse", "Edit,Bash", "date")}.read(t), older, nil)), "fail Edit,Bash")
}

func TestAnotherEventsMatcherIsHeldAgainstTheDocs(t *testing.T) {
	for c, want := range map[[2]string]string{
		{"SessionStart", "start"}: "review start settings.json:1", {"SessionStart", "startup|newer"}: "", {"Stop", "any thing"}: "",
	} {
		testenv.Equal(t, open(Check(files{"settings.json": hooks(c[0], c[1], "date")}.read(t), madeUp(), nil)), want)
	}
}

func TestAHookThatWaitsForWhatItNeverGetsFails(t *testing.T) {
	for script, want := range map[string]string{
		`grep '"tool_name":"Task"'`:                          "fail Task hooks/a.sh:1",
		`grep -E '"tool_name":"(Task|Agent)"'`:               "",
		"echo $TOOL_INPUT\necho $TOOL_INPUT":                 "fail TOOL_INPUT hooks/a.sh:1 hooks/a.sh:2",
		"echo $CLAUDE_TOOL_INPUT_FILE_PATH":                  "fail CLAUDE_TOOL_INPUT_FILE_PATH hooks/a.sh:1",
		"echo $CLAUDE_PROJECT_DIR $CLAUDE_MY_LIMIT $MY_NAME": "",
		"test -n \"$TOOL_NAME\" || jq -r .tool_name":         "",
	} {
		user := files{"settings.json": hooks("PreToolUse", "Task", "sh ~/.claude/hooks/a.sh"), "hooks/a.sh": script}.read(t)
		testenv.Equal(t, open(Check(user, madeUp(), nil)), want)
	}
	testOfAHook := files{"hooks/test.sh": `echo '{"tool_name":"Task","tool_input":{}}' | ./a.sh`}.read(t)
	testenv.Equal(t, open(Check(testOfAHook, madeUp(), nil)), "")
}

func TestAScriptThatIsNotThere(t *testing.T) {
	results := Check(files{
		".claude/settings.json":       hooks("Stop", "", "$CLAUDE_PROJECT_DIR/.claude/hooks/a.sh"),
		".claude/settings.local.json": hooks("Stop", "", `C:\Users\me\b.ps1`),
	}.read(t), madeUp(), nil)
	testenv.Equal(t, open(results), "fail a.sh .claude/settings.json:1")
	testenv.Contains(t, message(results, "script-elsewhere:b.ps1"), "was not checked")
}

func TestUnknownNamesInSettings(t *testing.T) {
	for settings, want := range map[string]string{
		`{"model": "opus", "onlyInDocs": 1, "oldKey": 1, "servers": {"mine": {"source": 1}}, "$schema": ""}`: "",
		`{"env": {"CLAUDE_CODE_HIDDEN": 1, "CLAUDE_CODE_DOCUMENTED": 1, "MY_OWN": 1}}`:                       "",
		`{"permissions": {"allow": ["TeamCreate", "mcp__db"], "deny": ["Edit(a)", "MultiEdit(a)"]}}`:         "",

		`{"env": {"ONCE_READ": 1}}`:                         "review ONCE_READ",
		hooks("Stop", "", "$CLAUDE_PLUGIN_ROOT/a"):          "review CLAUDE_PLUGIN_ROOT",
		`{"mcpServers": {}}`:                                "review mcpServers",
		`{"hooks": {"Stop": [{"hooks": [{"timout": 1}]}]}}`: "review hooks.timout",
		`{"Hooks": {}}`:                                     "fail Hooks",
		`{"cleanupPeriodDay": 1}`:                           "review cleanupPeriodDay",
		`{"defaultMode": "plan"}`:                           "review defaultMode",
		`{"permissions": {"madeUp": 1}}`:                    "review permissions.madeUp",
		`{"permissions": {"deny": ["Bsh(rm)"]}}`:            "review Bsh",
		`{"permissions": {"deny": ["bash(rm)"]}}`:           "review bash",
		`{"env": {"CLAUDE_CODE_MADE_UP": 1}}`:               "review CLAUDE_CODE_MADE_UP",
		`{"model": "claude-opus-0-1"}`:                      "review claude-opus-0-1",
		hooks("PreTool", "", "date"):                        "review PreTool",
		hooks("Stop", "", "claude --print --odd"):           "review --odd",
	} {
		testenv.Equal(t, strings.TrimSuffix(open(Check(files{"settings.json": settings}.read(t), madeUp(), nil)), " settings.json:1"), want)
	}
}

func TestManyAgentsWithOneCauseAreOneFinding(t *testing.T) {
	all := files{"skills/a/SKILL.md": "---\nallowed_tools: Bash\nversion: 1\n---\n"}
	for i := range 200 {
		all[fmt.Sprintf("agents/%d.md", i)] = "---\ntools: Edit, MultiEdit, TeamCreate\nowner: me\n---\n"
	}
	results := Check(all.read(t), madeUp(), nil)
	testenv.Equal(t, len(results), 4)
	testenv.Equal(t, fmt.Sprint(results[0].Subject, len(results[0].Places), results[1].Subject), "TeamCreate200allowed_tools")
	testenv.Contains(t, message(results, harmlessID), "(`MultiEdit`)", "(`owner`, `version`)")
}

func TestAClashIsToldUntilItIsAcceptedOrConfigured(t *testing.T) {
	own := files{
		"agents/a.md": "---\ntools: Bash\nname: Explore\n---\n", "skills/review/SKILL.md": "", "commands/help.md": "", "commands/vim.md": "",
		"plugins/p/skills/look/SKILL.md": "",
	}
	first, kept := Keep(Check(own.read(t), madeUp(), []string{"review"}), nil)
	testenv.Equal(t, open(first), "review help commands/help.md:1\nreview Explore agents/a.md:3")
	again, _ := Keep(Check(own.read(t), madeUp(), []string{"review"}), kept)
	testenv.Equal(t, open(again), "")
	own["commands/look.md"], own["settings.json"] = "", `{"Hooks": {}}`
	later, kept := Keep(Check(own.read(t), madeUp(), []string{"review"}), kept)
	testenv.Equal(t, open(later), "fail Hooks settings.json:1\nreview look commands/look.md:1")
	last, _ := Keep(Check(own.read(t), madeUp(), []string{"review"}), kept)
	testenv.Equal(t, open(last), "fail Hooks settings.json:1")
	told := []reports.Result{{Subject: "look", Status: reports.Review, Places: []reports.Place{{File: "commands/look.md", Line: 2}}}}
	testenv.Equal(t, open(WithoutRepeats(later, told)), "fail Hooks settings.json:1")
}

func TestWhatNoSourceCanJudgeIsLeftOutAndSaidSo(t *testing.T) {
	user := files{
		"settings.json": `{"model": "opus", "permissions": {"deny": ["TeamCreate", "Bogus"]}}`, "agents/a.md": "\x00",
		"settings.local.json": hooks("PreToolUse", "mcp__team-db", "date"),
	}.read(t)
	unprobed := madeUp()
	unprobed.Build = nil
	results := Check(user, unprobed, nil)
	testenv.Equal(t, open(results), "review Bogus settings.json:1\nunknown  agents/a.md:0")
	testenv.Contains(t, message(results, "left-out"), "without starting the build", "hyphen", "settings schema", "tool names")
	testenv.Equal(t, open(Check(user, Known{Strings: map[string]bool{"TEA": true}}, nil)), "unknown  agents/a.md:0")
}

func TestOnlyAValueThatHelpDoesNotOfferIsTried(t *testing.T) {
	known := madeUp()
	known.Build.Flags = map[string]snapshot.Option{"--mode": {Values: []string{"plan"}}, "--agent": {}, "--settings": {}}
	var started []string
	known.Start = func(e probe.Experiment) (probe.Observation, error) {
		started = append(started, e.Command[3])
		if e.Command[3] == "unlisted" {
			return probe.Observation{}, nil
		}
		return probe.Observation{ExitCode: 1, Stderr: map[string]string{"bogus": "bad --mode", "./sample.md": "bad --agent"}[e.Command[3]]}, nil
	}
	user := files{"scripts/a.sh": "claude --mode plan --agent mine --settings secret\nclaude --mode=unlisted\nclaude --mode \"bogus\"\n" +
		"claude --agent \"$HOME/private.md\" --mode $MODE\nclaude --mode crash"}.read(t)
	testenv.Equal(t, open(Check(user, known, nil)), "fail --mode scripts/a.sh:3\nfail --agent scripts/a.sh:4\nunknown --mode scripts/a.sh:5")
	testenv.Equal(t, strings.Join(started, " "), "unlisted bogus ./sample.md crash")
}
