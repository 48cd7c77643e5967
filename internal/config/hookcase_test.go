package config

import "testing"

func TestABadHookCaseIsRefused(t *testing.T) {
	refuses(t, map[string]string{
		"a hook case needs a tool":          "settings: [a]\nhook_cases: [{expect: blocked}]",
		`a call to "Bash" would really run`: "settings: [a]\nhook_cases: [{tool: Bash, input: {command: ls}, expect: blocked}]",
		"expect must be one of":             "settings: [a]\nhook_cases: [{tool: Agent, input: {}, expect: denied}]",
		"need the hooks' settings file":     "hook_cases: [{tool: Agent, input: {}, expect: blocked}]",
	})
}
