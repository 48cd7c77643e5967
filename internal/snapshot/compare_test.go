package snapshot

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func madeUp() Snapshot {
	return Snapshot{
		OS:                 "linux",
		Aliases:            map[string]Alias{"big": {Model: "big-1", Effort: "low", Price: "$1/$5", Prompt: "Hello\n# Tea\nBrew.\n```\n# no heading\n```"}},
		SubagentModelOrder: []string{"call", "session"},
		Tools:              map[string]map[string][]string{"Stir": {"speed": {"fast", "slow"}}, "Bash": {"command": nil}},
		ToolDescriptions:   map[string]string{"Stir": "Stirs."},
		OptionalTools:      []string{"Whisk"},
		Keys:               map[string]Option{"kettle": {Description: "The kettle"}, "kettle.heat": {}, "cup": {}},
		Commands:           map[string]Command{"brew": {ForModel: true}, "pour": {}},
		Skills:             []string{"brew"},
		HookFields:         map[string][]string{"Boil": {"heat"}},
		HookToolNames:      map[string]string{"Spin": "Stir"},
		HookVariables:      []string{"TEA"},
	}
}

func told(changes []Change) string {
	var lines []string
	for _, change := range changes {
		lines = append(lines, change.ID()+": "+change.String())
	}
	return strings.Join(lines, "\n")
}

func TestEachChangeIsToldOnce(t *testing.T) {
	for want, change := range map[string]func(*Snapshot){
		"": func(s *Snapshot) { s.Tools["Stir"]["speed"] = []string{"slow", "fast"} },
		"tool.Stir: the tool `Stir` is no longer offered to a session on the default model": func(s *Snapshot) {
			delete(s.Tools, "Stir")
			s.OptionalTools = []string{"Stir", "Whisk"}
		},
		"optional-tool.Whisk: the optional tool `Whisk` is no longer offered": func(s *Snapshot) { s.OptionalTools = nil },
		"tool.Stir.values.speed: the input `speed` of the tool `Stir` lost the value `fast`": func(s *Snapshot) {
			s.Tools["Stir"]["speed"] = []string{"slow"}
		},
		"tool.Stir.inputs: the tool `Stir` lost the input `speed`": func(s *Snapshot) { clear(s.Tools["Stir"]) },
		"key.kettle: the settings key `kettle` is no longer in the build's schema": func(s *Snapshot) {
			s.Keys = map[string]Option{"cup": {}}
		},
		"command.steep: the command `steep` is new": func(s *Snapshot) {
			s.Commands, s.Skills = map[string]Command{"steep": {Aliases: []string{"brew"}}, "pour": {}}, []string{"steep"}
		},
		"matcher.Spin: the matcher `Spin` no longer fires for the tool that once had this name": func(s *Snapshot) {
			s.HookToolNames = nil
		},
		"alias.big.prompt-sections: the system prompt of `big` gained the section \"Milk\"": func(s *Snapshot) {
			big := s.Aliases["big"]
			big.Prompt += "\n\n# Milk\nPour."
			s.Aliases["big"] = big
		},
		"subagent.model-order: a subagent's model is now chosen by session > call; it was call > session": func(s *Snapshot) {
			s.SubagentModelOrder = []string{"session", "call"}
		},
	} {
		updated := madeUp()
		change(&updated)
		testenv.Equal(t, told(Compare(madeUp(), updated)), want)
	}
}

func TestWhatDiffersBetweenSystemsIsNoChange(t *testing.T) {
	windows := madeUp()
	windows.OS, windows.HookVariables, windows.ToolDescriptions["Stir"] = "windows", []string{"OTHER"}, "Stirs, on Windows."
	delete(windows.Tools, "Bash")
	windows.Tools["PowerShell"], windows.Tools["Grep"] = nil, nil
	testenv.Equal(t, told(Compare(madeUp(), windows)), "")
	windows.Tools["Stir"]["wrist"], windows.OptionalTools = nil, nil
	testenv.Equal(t, told(Compare(madeUp(), windows)), "")
	delete(windows.Tools, "Stir")
	delete(windows.Keys, "cup")
	testenv.Equal(t, told(Compare(madeUp(), windows)), "key.cup: the settings key `cup` is no longer in the build's schema")
}

func TestModesAreNeitherComparedNorMixed(t *testing.T) {
	all := func(Topic) bool { return true }
	other := madeUp()
	other.Aliases, other.Keys = map[string]Alias{"big": {Model: "big-0"}}, nil
	other.Mode = "api"
	testenv.Contains(t, told(Compare(madeUp(), other)), "alias.big.model: ")
	other.Mode = "bedrock"
	testenv.Equal(t, told(Compare(madeUp(), other)), "")
	testenv.Lacks(t, fmt.Sprint(other.Record(all).Over(madeUp().Record(all))), "kettle", "$1/$5")
}

func TestAnUnobservedPartIsNotRemovedAndKeepsItsRecord(t *testing.T) {
	all := func(Topic) bool { return true }
	partial := madeUp()
	partial.Keys, partial.OptionalTools = nil, nil
	partial.Unobserved = map[Part]string{SettingsPart: "broke", OptionalToolsPart: "broke"}
	delete(partial.Commands, "pour")
	testenv.Equal(t, told(Compare(madeUp(), partial)), "command.pour: the command `pour` is no longer among the build's commands")

	merged := partial.Record(all).Over(madeUp().Record(all))
	testenv.Equal(t, fmt.Sprint(merged.Facts["keys"], merged.Facts["optional-tools"], merged.Facts["commands"]), "[cup kettle kettle.heat] [Whisk] [brew]")
	testenv.Equal(t, merged.Texts["key.kettle.description"], "The kettle")
	testenv.Equal(t, merged.Facts["command.pour.for-model"] == nil, true)
}

func TestAPromptIsKeptAsAHashThatStillShowsRewording(t *testing.T) {
	record := madeUp().Record(func(topic Topic) bool { return topic.Aspect == Prompt })
	testenv.Lacks(t, fmt.Sprint(record), "Brew", "Stirs")
	same, _ := madeUp().Since(record)
	testenv.Equal(t, told(same), "")
	updated := madeUp()
	updated.Aliases["big"] = Alias{Model: "big-1", Prompt: "Hello\n# Tea\nSteep."}
	changes, _ := updated.Since(record)
	testenv.Equal(t, told(changes), `alias.big.prompt.Tea: the section "Tea" in the system prompt of `+"`big` was reworded")
}

func TestEveryFactBelongsToAPart(t *testing.T) {
	s := madeUp()
	s.Agents, s.HookEvents, s.Flags = []string{"a"}, []string{"Boil"}, map[string]Option{"--a": {Values: []string{"b"}}}
	for topic := range s.topics() {
		if PartOf(topic.Fact()) == "" {
			t.Errorf("%s has no part", topic.Fact())
		}
	}
}
