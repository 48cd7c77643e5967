package drift

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

func madeUpBuild() snapshot.Snapshot {
	big := snapshot.Alias{Model: "claude-opus-1-1", Effort: "high", Price: "$10/$50", Prompt: "# Tea\nBrew."}
	return snapshot.Snapshot{
		Aliases:            map[string]snapshot.Alias{"opus": big, "default": big, "haiku": {Model: "claude-haiku-1", Effort: "none"}},
		SubagentModelOrder: []string{"variable", "call", "definition", "session"},
		Tools: map[string]map[string][]string{
			"Agent": {"mode": {"calm", "wild"}, "name": nil}, "StirCup": {}, "Unused": {}, "Grep": {},
		},
		Keys: map[string]snapshot.Option{
			"kettleHeat":                {Description: "How hot, 90 by default (e.g. 70)", Values: []string{"low", "high"}},
			"modelSettings.*.brewLevel": {}, "spareKey": {},
		},
		Flags:         map[string]snapshot.Option{"--cup": {}, "--other": {}},
		Commands:      map[string]snapshot.Command{"pour": {ForModel: true}, "land": {}},
		Agents:        []string{"Plan"},
		HookEvents:    []string{"PreToolUse", "Stop"},
		HookFields:    map[string][]string{"PreToolUse": {"tool_name", "permission_mode"}},
		HookVariables: []string{"CLAUDE_TEA_DIR", "CLAUDECODE"},
		Behaviours: map[string][]string{
			"subagent.on-refusal": {"switches models"}, "subagent.record-fields": {"model"}, "agent.Plan.model": {"haiku"},
			"hook-event.Stop.block-limit": {"8"},
		},
	}
}

func madeUpSetup(t *testing.T) setup.Setup {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"settings.json": `{
"kettleHeat": "high",
"env": {"CLAUDE_CODE_SUBAGENT_MODEL": "haiku"},
"modelSettings": {"some-model": {"brewLevel": 1}},
"hooks": {"PreToolUse": [{"matcher": "Agent", "hooks": [{"type": "command", "command": "sh $CLAUDE_PROJECT_DIR/hooks/gate.sh"}]}]}}`,
		"hooks/gate.sh":        "jq .tool_input.name\njq .permission_mode\necho $CLAUDE_TEA_DIR\nclaude --cup",
		"agents/finder.md":     "---\nname: finder\ndescription: d\nmodel: opus\ntools: StirCup, Grep\n---\nIts name is calm.",
		"agents/runner.md":     "---\nname: runner\ndescription: d\ntools: Bash, Grep\n---\nRun.",
		"skills/land/SKILL.md": "---\nname: land\ndescription: d\n---\nRun `/pour`, then `/land`.\nCall `Agent` with `wild`.",
		"skills/mine/SKILL.md": "---\nname: mine\ndescription: d\n---\nMine.",
		"README.md": "I type `/pour` in Claude Code.\nOpus 1.1 is best.\nIt costs $10 / $50.\nA pot is $10/$500.\n" +
			"I keep `switchModelsOnFlag` off.\nI count the agent-*.meta.json files.\nThe Plan agent is cheap.\nPlan ahead.",
	} {
		testenv.Write(t, filepath.Join(dir, name), text)
	}
	return setup.Read(setup.Sources{Folders: []setup.Source{{Name: ".", Path: dir}}})
}

func accepted(build snapshot.Snapshot, user setup.Setup) baseline.Probe {
	return baseline.Probe{Version: "1.0.0", Record: Record(build, user)}
}

// findings gives each finding's id, subject and places.
func findings(results []reports.Result) string {
	var lines []string
	for _, result := range results {
		if !result.Status.IsFinding() {
			continue
		}
		line := result.ID + " " + result.Subject
		for _, place := range result.Places {
			line += fmt.Sprintf(" %s:%d", place.File, place.Line)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

type build = snapshot.Snapshot

func TestAMoveIsOneFindingWithTheLinesThatRelyOnIt(t *testing.T) {
	user := madeUpSetup(t)
	for want, move := range map[string]func(*build){
		"tool.StirCup StirCup agents/finder.md:5": func(b *build) { delete(b.Tools, "StirCup") },
		"tool.Grep Grep agents/runner.md:4": func(b *build) {
			delete(b.Tools, "Grep")
			b.OptionalTools = []string{"Grep"}
		},
		"tool.Agent.inputs Agent hooks/gate.sh:1":             func(b *build) { delete(b.Tools["Agent"], "name") },
		"tool.Agent.inputs Agent settings.json:5":             func(b *build) { b.Tools["Agent"]["effort"] = nil },
		"tool.Agent.values.mode Agent skills/land/SKILL.md:6": func(b *build) { b.Tools["Agent"]["mode"] = []string{"new"} },
		"key.modelSettings.*.brewLevel modelSettings.brewLevel settings.json:4": func(b *build) {
			delete(b.Keys, "modelSettings.*.brewLevel")
		},
		"key.kettleHeat.values kettleHeat settings.json:2": func(b *build) {
			b.Keys["kettleHeat"] = snapshot.Option{Values: []string{"low"}}
		},
		"key.kettleHeat.description kettleHeat settings.json:2": func(b *build) {
			b.Keys["kettleHeat"] = snapshot.Option{Description: "How hot, 80 by default"}
		},
		"flag.--cup --cup hooks/gate.sh:4":                   func(b *build) { delete(b.Flags, "--cup") },
		"command.pour.for-model pour skills/land/SKILL.md:5": func(b *build) { b.Commands["pour"] = snapshot.Command{} },
		"command.mine mine skills/mine/SKILL.md:2": func(b *build) {
			b.Commands["other"] = snapshot.Command{Aliases: []string{"mine"}}
		},
		"agent.finder finder agents/finder.md:2":                  func(b *build) { b.Agents = append(b.Agents, "finder") },
		"hook-event.PreToolUse PreToolUse settings.json:5":        func(b *build) { b.HookEvents = []string{"Stop"} },
		"hook-event.PreToolUse.fields PreToolUse hooks/gate.sh:2": func(b *build) { b.HookFields["PreToolUse"] = []string{"tool_name"} },
		"hook-variable.CLAUDE_TEA_DIR CLAUDE_TEA_DIR hooks/gate.sh:3": func(b *build) {
			b.HookVariables = []string{"CLAUDECODE"}
		},
		"subagent.model-order CLAUDE_CODE_SUBAGENT_MODEL settings.json:3 agents/finder.md:4": func(b *build) {
			b.SubagentModelOrder = []string{"call", "definition", "variable", "session"}
		},
		"subagent.on-refusal subagent.on-refusal README.md:5": func(b *build) {
			b.Behaviours["subagent.on-refusal"] = []string{"stops"}
		},
		"subagent.record-fields subagent.record-fields README.md:6": func(b *build) {
			b.Behaviours["subagent.record-fields"] = []string{"kind"}
		},
		"agent.Plan.model agent.Plan.model README.md:7": func(b *build) { b.Behaviours["agent.Plan.model"] = []string{"opus"} },
	} {
		now := madeUpBuild()
		move(&now)
		testenv.Equal(t, findings(Moves(accepted(madeUpBuild(), user), now, user)), want)
		testenv.Equal(t, len(Moves(accepted(now, user), now, user)), 1)
	}
}

func TestAMoveThatNothingReliesOnIsOnlyRecorded(t *testing.T) {
	user := madeUpSetup(t)
	for want, move := range map[string]func(*build){
		"`Unused` is no longer offered": func(b *build) { delete(b.Tools, "Unused") },
		"`land` is no longer among":     func(b *build) { delete(b.Commands, "land") },
		"lost the value `calm`":         func(b *build) { b.Tools["Agent"]["mode"] = []string{"wild"} },
		"lost the value `low`":          func(b *build) { b.Keys["kettleHeat"] = snapshot.Option{Values: []string{"high"}} },
		"`kettleHeat` was reworded": func(b *build) {
			b.Keys["kettleHeat"] = snapshot.Option{Description: "The heat: 90 unless set (e.g. 60)"}
		},
		"stands for tiny-1":                          func(b *build) { b.Aliases["tiny"] = snapshot.Alias{Model: "tiny-1"} },
		"can now block 3 times in a row (before: 8)": func(b *build) { b.Behaviours["hook-event.Stop.block-limit"] = []string{"3"} },
		"`haiku` is new":                             func(b *build) { b.Flags["haiku"] = snapshot.Option{} },
		`of ` + "`opus`" + ` gained the section "Milk"`: func(b *build) {
			big := b.Aliases["opus"]
			big.Prompt += "\n# Milk\nPour."
			b.Aliases["opus"], b.Aliases["default"] = big, big
		},
	} {
		now := madeUpBuild()
		move(&now)
		results := Moves(accepted(madeUpBuild(), user), now, user)
		testenv.Equal(t, fmt.Sprint(len(results), results[0].Noted, findings(results)), "2 true")
		testenv.Contains(t, results[0].Message, want)
	}
}

func TestAMovedAliasIsOneCause(t *testing.T) {
	user, now := madeUpSetup(t), madeUpBuild()
	big := snapshot.Alias{Model: "claude-opus-1-2", Effort: "low", Price: "$8/$40"}
	now.Aliases["opus"], now.Aliases["default"] = big, big
	results := Moves(accepted(madeUpBuild(), user), now, user)
	testenv.Equal(t, findings(results), "alias.opus.model opus README.md:2 README.md:3 agents/finder.md:4")
	testenv.Equal(t, fmt.Sprint(results[0].Places), "[{README.md 2  Opus 1.1} {README.md 3  $10 / $50} {agents/finder.md 4  opus}]")
	testenv.Equal(t, results[0].Message,
		"`opus` now has the model claude-opus-1-2, the effort low and the price $8/$40; it had claude-opus-1-1, high and $10/$50")
	unused := Moves(accepted(madeUpBuild(), user), now, setup.Setup{})
	testenv.Equal(t, fmt.Sprint(unused[0].ID, unused[0].Noted, findings(unused)), "alias.opus.modeltrue")
}

func TestAPriceThatAnotherAliasKeepsIsNotPinnedOnOne(t *testing.T) {
	user, now := madeUpSetup(t), madeUpBuild()
	cheaper := now.Aliases["opus"]
	cheaper.Price = "$8/$40"
	now.Aliases["opus"] = cheaper
	testenv.Equal(t, findings(Moves(accepted(madeUpBuild(), user), now, user)), "")
	now.Aliases["default"] = cheaper
	testenv.Equal(t, findings(Moves(accepted(madeUpBuild(), user), now, user)), "alias.opus.price opus README.md:3")
}

func TestAKeyThatCameIntoUseLaterStillShowsItsNewDefault(t *testing.T) {
	filler := strings.Repeat(" It is hot.", 100)
	before, now := madeUpBuild(), madeUpBuild()
	before.Keys["kettleHeat"] = snapshot.Option{Description: "Defaults to true." + filler}
	now.Keys["kettleHeat"] = snapshot.Option{Description: "Defaults to false." + filler}
	results := Moves(accepted(before, setup.Setup{}), now, madeUpSetup(t))
	testenv.Equal(t, findings(results), "key.kettleHeat.description kettleHeat settings.json:2")
	testenv.Equal(t, results[0].New, "Defaults to false.")
}

func TestADescriptionCanTellOfAnotherKeysDefault(t *testing.T) {
	user, before, now := madeUpSetup(t), madeUpBuild(), madeUpBuild()
	before.Keys["kettleHeat"] = snapshot.Option{Description: "How hot. It spares the lid: spareKey is independent and still defaults to true, so set it to false to lift it."}
	now.Keys["kettleHeat"] = snapshot.Option{Description: "How hot. It spares the lid: spareKey is independent and still defaults to false, so lids stay on unless it is set to true."}
	results := Moves(accepted(before, user), now, user)
	testenv.Equal(t, findings(results), "key.kettleHeat.description kettleHeat settings.json:2")
	testenv.Contains(t, results[0].Message, "from true to false")
}

func TestAGainedFieldIsOnlyForReading(t *testing.T) {
	user, now := madeUpSetup(t), madeUpBuild()
	now.Behaviours["subagent.record-fields"] = []string{"kind", "model"}
	results := Moves(accepted(madeUpBuild(), user), now, user)
	testenv.Equal(t, fmt.Sprint(findings(results), results[0].Tentative, results[0].Places[0].Line), "true 6")
}

func TestAnotherModeIsSaidAndNotCompared(t *testing.T) {
	user, now := madeUpSetup(t), madeUpBuild()
	now.Mode, now.Aliases["opus"] = "bedrock", snapshot.Alias{Model: "other"}
	results := Moves(accepted(madeUpBuild(), user), now, user)
	testenv.Equal(t, fmt.Sprint(len(results), " ", results[0].Status), "1 unknown")
	testenv.Contains(t, results[0].Message, "under `bedrock`; the baseline's are from `api`")
}

func TestWhatWasNotComparedNeverPasses(t *testing.T) {
	user, now := madeUpSetup(t), madeUpBuild()
	first := Moves(baseline.Probe{}, now, user)
	testenv.Equal(t, fmt.Sprint(len(first), " ", first[0].Status), "1 skipped")

	now.Keys, now.HookEvents, now.Unobserved = nil, nil, map[snapshot.Part]string{snapshot.SettingsPart: "it broke"}
	results := Moves(accepted(madeUpBuild(), user), now, user)
	testenv.Equal(t, findings(results), "")
	testenv.Equal(t, fmt.Sprint(results[0].Status, ": ", results[0].Message), "unknown: the build's settings keys could not be observed: it broke")
}

func TestABaselineOfTheFirstFormatStillCompares(t *testing.T) {
	old := baseline.Probe{Version: "1.0.0", Record: snapshot.Record{Facts: map[string][]string{
		"alias.opus.model": {"claude-opus-1-1"}, "alias.default.model": {"claude-opus-1-1"}, "alias.haiku.model": {"claude-haiku-0"},
		"tools": {"Agent", "Grep", "StirCup", "Unused"}, "skills": {"pour", "brew"},
	}}}
	now := madeUpBuild()
	now.Skills = []string{"pour", "mine"}
	results := Moves(old, now, madeUpSetup(t))
	testenv.Equal(t, findings(results), "alias.haiku.model haiku settings.json:3\nskill.mine mine skills/mine/SKILL.md:2")
	testenv.Contains(t, results[len(results)-1].Message, "the baseline has no behaviours, flags, ", "prices, settings keys")
}

func TestOnlyANameThatTheBaselinesBuildHadCanVanish(t *testing.T) {
	user := madeUpSetup(t)
	before := map[string]bool{"CLAUDE_TEA_DIR": true, "kettleHeat": false, "PreToolUse": true}
	now := map[string]bool{"CLAUDE_TEA_DIR": false, "kettleHeat": false, "PreToolUse": true}
	testenv.Equal(t, findings(Vanished(user, before, now)), "CLAUDE_TEA_DIR CLAUDE_TEA_DIR hooks/gate.sh:3")
	testenv.Equal(t, findings(Vanished(user, before, nil)), "")
}
