package probe

import (
	"fmt"
	"os"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/session"
	"reverify/internal/snapshot"
)

func TestAFailedExperimentCostsOnlyItsOwnParts(t *testing.T) {
	found, err := New(os.Args[0], "", "").Snapshot(t.Context())
	testenv.Must(t, err)
	testenv.Equal(t, found.Text(), `version: 1.0.0
alias.default.effort: none
alias.default.model: made-up-default
alias.default.price: $1/$5
alias.default.prompt-sections: Tea
alias.opus.effort: none
alias.opus.model: made-up-opus
alias.opus.prompt-sections: Tea
alias.tiny.effort: none
alias.tiny.model: made-up-tiny
alias.tiny.price: $0.10/$0.50
alias.tiny.prompt-sections: Tea
aliases: default, opus, tiny
command.brew.for-model: true
command.clear.for-model: false
commands: brew, clear, steep
flag.--cup.values: large, small
flags: --cup, --no-milk, --noMilk
hook-events: Boil, Pour
key.cups.*.type.values: glass, mug
key.kettle.heat.values: high, low
keys: colour, cups, cups.*.type, hooks, kettle, kettle.heat
tool.Agent.inputs: model
tool.Agent.values.model: opus, tiny
tools: Agent
`)
	testenv.Equal(t, found.Aliases["opus"].Prompt, "# Tea\nThe current month is DATE.")
	testenv.Equal(t, found.Flags["--no-milk"].Description, "Leave it out")
	testenv.Contains(t, found.Unobserved[snapshot.PartOf("subagent.background")], "out of tea")
	testenv.Contains(t, found.Unobserved[snapshot.OrderPart], "out of tea")
}

func TestABuildThatNeverAnswersIsAnError(t *testing.T) {
	_, err := New("no-such-binary", "", "").Snapshot(t.Context())
	testenv.Fails(t, err, "did not start")
}

func ranOn(model string) session.Subagent {
	return session.Subagent{Request: session.Request{Model: model}}
}

func TestTheOrderOfModelSourcesNeedsEveryContest(t *testing.T) {
	seen := session.Transcript{Subagents: map[string]session.Subagent{}}
	for _, c := range contests {
		seen.Subagents[c.name()] = ranOn(c.asks(c.first))
	}
	p := New("no-such-binary", "", "")
	seen.Subagents[contest{"call", "definition"}.name()] = ranOn(sessionAlias)
	order, err := p.subagentModelOrder(t.Context(), seen)
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprint(order), "[definition call variable session]")

	seen.Subagents[contest{"definition", "session"}.name()] = ranOn(sessionAlias)
	_, err = p.subagentModelOrder(t.Context(), seen)
	testenv.Fails(t, err, "no single order")
	delete(seen.Subagents, contest{"call", "session"}.name())
	_, err = p.subagentModelOrder(t.Context(), seen)
	testenv.Fails(t, err, "did not run")
}
