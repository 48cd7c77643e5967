package behaviour

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reverify/internal/names"
	"reverify/internal/session"
)

const (
	sessionAlias = "opus"
	// sessionEffort is one that every model takes, and that none has by default.
	sessionEffort = "low"
	// ownPrefix starts the names of the script's own agents and skills.
	ownPrefix = "reverify-"
	// finished is what a subagent says, so a call's result has it only if the call waited.
	finished = "reverify-finished"
	// firstDepth names the subagent on another model, which three entries share.
	firstDepth = "depth1"
	maxDepth   = 6
	maxBlocks  = 20
	subagents  = `(?:sub-?)?agents?`
)

var table = []Behaviour{{
	Fact: "subagent.on-refusal", About: "a subagent that is refused under `switchModelsOnFlag: false` now %s",
	Relies: `switchModelsOnFlag|` + near(`(?:classifier|safeguard)\w*|refusals?`, `fall(?:s|ing)? ?back|switch\w* models?`),
	Note:   []string{"subagent", "flagged|refusal", "switch"},
	// The Agent tool of an older build does not take this alias, and a definition does.
	files:     map[string]string{".claude/agents/refused.md": definition("refused", "model: fable", "Hello")},
	calls:     []session.Call{agent("refused", `,"subagent_type":"reverify-refused"`+inForeground)},
	subagents: map[string][]session.Reply{"refused": slices.Repeat([]session.Reply{{Refusal: "cyber"}}, 3)},
	read: func(t turn) []string {
		sent := t.RequestsOf("refused")
		return either(len(sent) > 0, slices.ContainsFunc(sent, func(r session.Request) bool { return r.Model != sent[0].Model }),
			"switches models", "stops")
	},
}, {
	Fact: "subagent.effort-inherited", About: "a subagent on another model %s gets the session's effort",
	Relies: near(`effort`, `inherit\w*`) + "|" + near(subagents, `session(?:'s)? effort`) + `|--effort\b`,
	Note:   []string{"subagent", "effort", "session", "different|another"},
	calls:  []session.Call{agent(firstDepth, `,"model":"sonnet"`+inForeground)},
	read: func(t turn) []string {
		sonnet, fable := t.Subagents[firstDepth], t.Subagents["refused"] // a provider's sonnet may take no effort
		return either(sonnet.Model != "", sonnet.Effort == sessionEffort || fable.Effort == sessionEffort, "true", "false")
	},
}, {
	Fact: "subagent.record-fields", About: "the `agent-*.meta.json` file of a subagent",
	Relies: `\.meta\.json`, Note: []string{"meta.json"}, IsSet: true,
	read: func(t turn) []string {
		for _, text := range t.Files {
			var fields map[string]json.RawMessage
			if strings.Contains(text, `"`+firstDepth+`"`) && json.Unmarshal([]byte(text), &fields) == nil {
				return slices.Sorted(maps.Keys(fields))
			}
		}
		return either(t.Subagents[firstDepth].Model != "", true, "none", "")
	},
}, {
	Fact: "subagent.max-depth", About: "subagents now nest to a depth of %s",
	Relies: near(subagents, `nest(?:s|ed|ing)?|(?:can(?:not|'t)?|may) (?:spawn|start|launch) (?:other |more )?`+subagents),
	Unless: "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH", Note: []string{"subagent", "nested", "spawn", "depth"},
	subagents: nestedAgents(),
	read: func(t turn) []string {
		depth := 0
		for t.Subagents[fmt.Sprint("depth", depth+1)].Model != "" {
			depth++
		}
		return either(depth > 0, depth < maxDepth, strconv.Itoa(depth), fmt.Sprint(maxDepth, " or more"))
	},
}, {
	Fact: "subagent.background", About: "an Agent call that does not say where to run %s goes to the background",
	Relies: `run_in_background|` + near(subagents, `foreground|background`),
	Unless: "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS", Note: []string{"subagent", "run", "background", "default"},
	calls: []session.Call{agent("unplaced", "")}, outlastTurn: true,
	subagents: map[string][]session.Reply{"unplaced": {{Text: finished}}},
	read: func(t turn) []string {
		result := t.results[0]
		return either(result.Returned && !result.IsError, strings.Contains(result.Text, finished), "false", "true")
	},
}, {
	Fact: "skill.argument-after-capitals", About: "a skill's argument %s replaces the `$1` in `ID$1`",
	Relies: `(?-i)\b[A-Z]{1,2}\$\d`, In: ".md", Note: []string{"skill", "capitals", "ARGUMENTS"},
	files:  map[string]string{".claude/skills/reverify-arguments/SKILL.md": definition("arguments", "", "ID$1")},
	prompt: "/reverify-arguments tea milk",
	read: func(t turn) []string {
		return either(t.answer.SkillText() != "", !strings.Contains(t.answer.SkillText(), "ID$1"), "true", "false")
	},
}, {
	Fact: "hook-event.Stop.block-limit", About: "a Stop hook can now block %s times in a row",
	Relies: near(`Stop hooks?`, `block\w*`), Blocking: "Stop", Unless: "CLAUDE_CODE_STOP_HOOK_BLOCK_CAP",
	Note:      []string{"stop", "hook", "block", "consecutive|row"},
	listeners: []session.Listener{{Event: "Stop", If: "reverify-again", Output: `{"decision":"block","reason":"go on"}`}},
	prompt:    "hello", then: slices.Repeat([]session.Reply{{Text: "reverify-again"}}, maxBlocks),
	read: func(t turn) []string {
		blocks := len(slices.DeleteFunc(t.RequestsOf(""), func(r session.Request) bool {
			return r.Step != t.step || r.ToolNames == nil
		})) - 1
		return either(blocks >= 0, blocks < maxBlocks, strconv.Itoa(blocks), fmt.Sprint(maxBlocks, " or more"))
	},
}, {
	Fact: "hook-event.PreToolUse.unknown-input", About: "a key in `updatedInput` that the tool lacks is now %s",
	Relies: `updatedInput`, Note: []string{"updatedInput", "unknown|validated"},
	files: map[string]string{"work/cup.txt": "tea"},
	listeners: []session.Listener{{Event: "PostToolUse", Matcher: "Read"}, {Event: "PreToolUse", Matcher: "Read",
		Output: `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow",` +
			`"updatedInput":{"file_path":"` + session.Home + `/work/cup.txt","reverify_milk":1}}}`}},
	calls: []session.Call{{Tool: "Read", Input: []byte(`{"file_path":"` + session.Home + `/work/cup.txt"}`)}},
	read: func(t turn) []string {
		at := slices.IndexFunc(t.Heard, func(h session.Heard) bool { return h.Event == "PostToolUse" })
		if at < 0 {
			return either(t.results[0].IsError, true, "refused", "")
		}
		return either(true, strings.Contains(string(t.Heard[at].Input["tool_input"]), "reverify_milk"), "kept", "dropped")
	},
}, {
	Fact: "workflow.source-order", About: "an allowed Workflow call now ranks its sources %s",
	Relies: `scriptPath`, Note: []string{"workflow", "scriptPath", "script"},
	files: map[string]string{"work/flow.js": workflow("scriptPath"), ".claude/workflows/flow.js": workflow("name")},
	calls: []session.Call{
		workflowCall("script", "scriptPath"), workflowCall("script", "name"), workflowCall("scriptPath", "name"),
	},
	outlastTurn: true,
	read: func(t turn) []string {
		wins := map[string]int{}
		for _, result := range t.results[:3] {
			if won := regexp.MustCompile(`from-(\w+)`).FindStringSubmatch(result.Text); won != nil && !result.IsError {
				wins[won[1]]++
			}
		}
		if len(wins) == 0 {
			return either(true, slices.Contains(t.answer.ToolNames, "Workflow"), "one only", "no Workflow tool")
		}
		return slices.SortedStableFunc(slices.Values([]string{"name", "script", "scriptPath"}),
			func(a, b string) int { return wins[b] - wins[a] })
	},
}}

// agentModel tells the model by its alias, so that it does not move whenever that alias does.
func agentModel(name string) Behaviour {
	return Behaviour{
		Fact: "agent." + name + ".model", Agent: name, Note: []string{name, "agent", "model"},
		About:  fmt.Sprintf("the built-in agent `%s` in an `%s` session now runs on %%s", name, sessionAlias),
		Relies: `(?-i:\b` + regexp.QuoteMeta(name) + `)\W{1,3}` + subagents + `\b`,
		calls:  []session.Call{agent(name, fmt.Sprintf(`,"subagent_type":%q`, name)+inForeground)},
		read: func(t turn) []string {
			model, isID := names.ParseModel(t.Subagents[name].Model)
			return either(t.Subagents[name].Model != "", isID, model.Family, t.Subagents[name].Model)
		},
	}
}

// near is a pattern for two things within a few words of one sentence.
func near(a, b string) string {
	return fmt.Sprintf(`\b(?:(?:%s)\b[^.;]{0,60}\b(?:%s)|(?:%[2]s)\b[^.;]{0,60}\b(?:%[1]s))\b`, a, b)
}

func either(isKnown, isSo bool, so, otherwise string) []string {
	switch {
	case !isKnown:
		return nil
	case isSo:
		return []string{so}
	}
	return []string{otherwise}
}

const inForeground = `,"run_in_background":false`

func agent(marker, fields string) session.Call {
	input := fmt.Appendf(nil, `{"description":%q,"prompt":%q%s}`, marker, session.Marker(marker), fields)
	return session.Call{Tool: "Agent", Input: input}
}

func nestedAgents() map[string][]session.Reply {
	replies := map[string][]session.Reply{}
	for depth := 1; depth < maxDepth; depth++ {
		next := agent(fmt.Sprint("depth", depth+1), inForeground)
		replies[fmt.Sprint("depth", depth)] = []session.Reply{{Calls: []session.Call{next}}}
	}
	return replies
}

func definition(name, field, body string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: test\n%s\n---\n%s\n", ownPrefix+name, field, body)
}

func workflow(source string) string {
	return fmt.Sprintf("export const meta = {name: 'from-%s', description: 'from-%[1]s'}\nreturn 1\n", source)
}

func workflowCall(a, b string) session.Call {
	values := map[string]string{"script": workflow("script"), "scriptPath": session.Home + "/work/flow.js", "name": "from-name"}
	return session.Call{Tool: "Workflow", Input: session.JSON(map[string]string{a: values[a], b: values[b]})}
}
