package session

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/plural"
	"reverify/internal/names"
)

// Mode is whose Claude Code a start plays. The zero value is an API key's.
type Mode struct {
	// Name is api, pro, max, bedrock, vertex or foundry.
	Name string
	// Env has the variables that choose models, such as ANTHROPIC_DEFAULT_OPUS_MODEL and AWS_REGION.
	Env map[string]string `json:",omitempty"`
}

// String is the same for modes whose facts can be compared.
func (m Mode) String() string {
	parts := []string{cmp.Or(m.Name, "api")}
	for _, name := range slices.Sorted(maps.Keys(m.Env)) {
		parts = append(parts, name+"="+m.Env[name])
	}
	return strings.Join(parts, " ")
}

var modeWords = map[string]string{
	"api": "an API key", "pro": "the Pro plan", "max": "the Max plan",
	"bedrock": "Amazon Bedrock", "vertex": "Google Vertex AI", "foundry": "Microsoft Foundry",
}

// ModeNames returns the names that a mode can have.
func ModeNames() []string { return slices.Sorted(maps.Keys(modeWords)) }

// InWords names the mode for a report, with its variables and without their values.
func (m Mode) InWords() string {
	return plural.And(append([]string{modeWords[cmp.Or(m.Name, "api")]}, slices.Sorted(maps.Keys(m.Env))...))
}

// IsPlan reports whether the mode is a subscription.
func (m Mode) IsPlan() bool { return m.Name == "pro" || m.Name == "max" }

// plainValue fits a model's id, a provider's resource name and a region.
var plainValue = lazy.Regexp(`^[\w.:/@,\[\]-]+$`)

// NewMode returns the named mode with those of the user's variables that choose a model.
func NewMode(name string, variable func(name string) (value string, isSet bool)) Mode {
	choosing := slices.AppendSeq([]string{"ANTHROPIC_MODEL"}, maps.Keys(regions[name]))
	for _, family := range names.UsualFamilies() {
		alias := "ANTHROPIC_DEFAULT_" + strings.ToUpper(family) + "_MODEL"
		choosing = append(choosing, alias, alias+"_SUPPORTED_CAPABILITIES")
	}
	mode := Mode{Name: name, Env: map[string]string{}}
	for _, name := range choosing {
		if value, _ := variable(name); plainValue().MatchString(value) {
			mode.Env[name] = value
		}
	}
	return mode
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
