package baseline

// Trials is what format 2 kept of the user's agents. They are compared with it until Rehearsal has their verdicts.
type Trials struct {
	OS string `json:"os"`
	// Session and Settings are digests of what the agents ran under, and Aliases has each alias's model and effort then.
	Session  string                `json:"session,omitempty"`
	Settings string                `json:"settings,omitempty"`
	Aliases  map[string]AgentTerms `json:"aliases,omitempty"`
	// Agents has one entry for all agents that ask for the same.
	Agents []AgentTrial `json:"agents,omitempty"`
}

// AgentTrial is what an agent's definition asks for, and what the build gave it.
type AgentTrial struct {
	InPlugin bool       `json:"in_plugin,omitempty"`
	Asks     AgentTerms `json:"asks,omitzero"`
	Gets     AgentTerms `json:"gets"`
}

// AgentTerms is a model, an effort and tools. The lists are joined by commas.
type AgentTerms struct {
	Model      string `json:"model,omitempty"`
	Effort     string `json:"effort,omitempty"`
	Tools      string `json:"tools,omitempty"`
	Disallowed string `json:"disallowed,omitempty"`
}

func (t Trials) until(run Rehearsal) Trials {
	for _, checks := range run {
		if len(checks["agents"]) > 0 {
			return Trials{}
		}
	}
	return t
}
