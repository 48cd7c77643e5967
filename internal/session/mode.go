package session

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Mode is whose Claude Code a start plays. The zero value is an API key's.
type Mode struct {
	// Name is api, pro, max, bedrock, vertex or foundry.
	Name string
	// Env has the variables that choose models, such as ANTHROPIC_DEFAULT_OPUS_MODEL and AWS_REGION.
	Env map[string]string
}

// String is the same for modes whose facts can be compared.
func (m Mode) String() string {
	parts := []string{cmp.Or(m.Name, "api")}
	for _, name := range slices.Sorted(maps.Keys(m.Env)) {
		parts = append(parts, name+"="+m.Env[name])
	}
	return strings.Join(parts, " ")
}

// regions are needed by a provider, and the user's own replace them.
var regions = map[string]map[string]string{
	"bedrock": {"AWS_REGION": "us-east-1"},
	"vertex":  {"CLOUD_ML_REGION": "us-east5"},
}

// credentials are all made up.
func (m Mode) credentials() map[string]string {
	switch m.Name {
	case "pro", "max":
		return map[string]string{"CLAUDE_CODE_OAUTH_TOKEN": "dummy", "CLAUDE_CODE_SUBSCRIPTION_TYPE": m.Name}
	case "bedrock", "vertex", "foundry":
		provider := strings.ToUpper(m.Name)
		return map[string]string{
			"CLAUDE_CODE_USE_" + provider: "1", "CLAUDE_CODE_SKIP_" + provider + "_AUTH": "1",
			"ANTHROPIC_VERTEX_PROJECT_ID": "dummy", "ANTHROPIC_FOUNDRY_API_KEY": "dummy",
		}
	}
	return map[string]string{"ANTHROPIC_API_KEY": "dummy"}
}

// addresses are set in every mode, in case a script's settings choose another.
var addresses = []string{
	"ANTHROPIC_BASE_URL", "ANTHROPIC_BEDROCK_BASE_URL", "ANTHROPIC_BEDROCK_MANTLE_BASE_URL", "ANTHROPIC_AWS_BASE_URL",
	"ANTHROPIC_VERTEX_BASE_URL", "ANTHROPIC_FOUNDRY_BASE_URL", "AWS_ENDPOINT_URL", "HTTPS_PROXY", "HTTP_PROXY",
}
