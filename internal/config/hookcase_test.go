package config

import "testing"

func TestABadHookCaseIsRefused(t *testing.T) {
	refuses(t, map[string]string{
		"a hook case needs a tool":     "hook_cases: [{expect: blocked}]",
		"expect must be one of":        "hook_cases: [{tool: Agent, input: {}, expect: refused}]",
		"event must be one of":         "hook_cases: [{event: PermissionRequest, tool: Bash, input: {}, expect: denied}]",
		"input must be the tool's key": "hook_cases: [{event: Stop, expect: allowed, after: [{tool: Read}]}]",
		"times must be from 1 to 100":  "hook_cases: [{event: Stop, expect: allowed, after: [{tool: Read, input: {}, times: 101}]}]",
	})
}
