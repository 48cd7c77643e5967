package setup

import (
	"slices"
	"strings"
)

// Mode is how the user's Claude Code signs in. Its zero value is an API key.
type Mode struct {
	// Plan is api, pro or max, as the config says, or empty.
	Plan string
	// Provider is bedrock, vertex or foundry, as the settings say, or empty. It wins over Plan.
	Provider string
}

// Variable returns what the settings that a session loads give a variable of env.
func (s Setup) Variable(name string) (value string, isSet bool) {
	for _, scope := range []Scope{LocalScope, ProjectScope, UserScope} {
		for _, file := range s.Settings {
			if found := file.Root.Get("env", name); file.Scope == scope && found.Exists() {
				return found.Text, true
			}
		}
	}
	return "", false
}

// provider is that of the settings that a session loads. Without any, it is that of the first that the config names.
func (r *reader) provider() string {
	s := r.Setup
	if !slices.ContainsFunc(s.Settings, func(file SettingsFile) bool { return file.Scope != ProfileScope }) {
		if at := slices.IndexFunc(s.Settings, func(file SettingsFile) bool {
			return slices.Contains(r.sources.Settings, file.Source)
		}); at >= 0 {
			s.Settings = []SettingsFile{{Scope: UserScope, Document: s.Settings[at].Document}}
		}
	}
	for _, provider := range []string{"bedrock", "vertex", "foundry"} {
		value, _ := s.Variable("CLAUDE_CODE_USE_" + strings.ToUpper(provider))
		if slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(value)) {
			return provider
		}
	}
	return ""
}
