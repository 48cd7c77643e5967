package baseline

// Trials is what a build made of the user's own files.
type Trials struct {
	OS string `json:"os"`
	// Session and Settings are digests of what the agents ran under: the session's own model and effort, and the rest.
	Session  string `json:"session,omitempty"`
	Settings string `json:"settings,omitempty"`
	// Aliases has the model and effort of each alias, to tell a change that only follows one.
	Aliases map[string]AgentTerms `json:"aliases,omitempty"`
	// Agents has one entry for all agents that ask for the same.
	Agents []AgentTrial `json:"agents,omitempty"`
	// Warnings has the build's warnings that the user has seen.
	Warnings []string `json:"warnings,omitempty"`
}

// AgentTrial is what an agent's definition asks for, and what the build gave it.
type AgentTrial struct {
	InPlugin bool       `json:"in_plugin,omitempty"`
	Asks     AgentTerms `json:"asks,omitzero"`
	Gets     AgentTerms `json:"gets"`
}

// AgentTerms is a model, an effort and tools. The lists are joined by commas, which keeps the file short.
type AgentTerms struct {
	Model      string `json:"model,omitempty"`
	Effort     string `json:"effort,omitempty"`
	Tools      string `json:"tools,omitempty"`
	Disallowed string `json:"disallowed,omitempty"`
}

func (t Trials) with(run Trials) Trials {
	if run.OS == "" {
		return t
	}
	return run
}
