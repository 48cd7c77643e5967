package claims

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

func checkerWithBuild(version string) *Checker {
	k := newChecker()
	k.Build = version
	k.Facts = map[string][]string{
		"order": {"milk", "none", "lemon"}, "alias.big.model": {"big-2-20260101"}, "alias.big.price": {"$0.10/$20"},
		"alias.opus.model": {"claude-opus-7-1"}, "agent.Scout.model": {"opus"}, "subagent.background": {"true"},
		"subagent.max-depth": {"3"}, "hook-event.Stop.block-limit": {"20 or more"}, "subagent.on-refusal": {"stops"},
	}
	k.Unobserved = func(fact string) string { return map[string]string{"alias.big.effort": "it timed out"}[fact] }
	const schema = "settings schema"
	k.Declared = map[string]Declaration{
		"potColour":   {Source: schema, Values: []string{"red", "blue"}, Exhaustive: true},
		"material":    {Source: schema, Values: []string{"clay", "glass", "iron"}, Exhaustive: true},
		"saucerSize":  {Source: schema},
		"cosyEnabled": {Source: schema, Description: "Deprecated: no longer has any effect."},
		"spoon":       {Source: schema},
		"--pour":      {Source: "flags", Values: []string{"fast", "slow"}},
	}
	return k
}

func TestObservedClaims(t *testing.T) {
	expectStatuses(t, checkerWithBuild("1.0.9"), `
pass    kind: observed, fact: alias.big.model, value: big-2
fail    kind: observed, fact: alias.big.model, value: big
pass    kind: observed, fact: alias.big.price, value: $0.1/$20
fail    kind: observed, fact: alias.big.price, value: $0.10/$2
pass    kind: observed, fact: agent.Scout.model, value: opus
pass    kind: observed, fact: agent.Scout.model, value: Opus 7.1
pass    kind: observed, fact: agent.Scout.model, value: claude-opus-7-1
fail    kind: observed, fact: agent.Scout.model, value: Opus 7
fail    kind: observed, fact: agent.Scout.model, value: haiku
pass    kind: observed, fact: subagent.background, value: "yes"
fail    kind: observed, fact: subagent.background, value: false
pass    kind: observed, fact: subagent.max-depth, value: three
fail    kind: observed, fact: subagent.max-depth, value: 30
fail    kind: observed, fact: hook-event.Stop.block-limit, value: 8
unknown kind: observed, fact: hook-event.Stop.block-limit, value: 20
pass    kind: observed, fact: hook-event.Stop.block-limit, value: 20 or more
fail    kind: observed, fact: subagent.on-refusal, value: switches models
unknown kind: observed, fact: alias.big.effort, value: high
review  kind: observed, fact: ordr, value: milk
fail    kind: observed, fact: order, items: [lemon, milk]
fail    kind: observed, fact: order, values: [milk], complete: true
skipped kind: observed, fact: alias.big.model, value: big-3, since: 1.0.10
skipped kind: name, name: TEA_CUPS, since: 1.0.10`)
	got := checkOne(t, checkerWithBuild("1.0.9"), "kind: observed, fact: alias.big.model, value: big-1")
	testenv.Equal(t, got.Subject, "big")
	got = checkOne(t, checkerWithBuild("1.0.9"), "kind: observed, fact: subagent.background, value: false")
	testenv.Equal(t, got.Subject, "subagent.background")
}

func TestTheBuildSettlesWhatTheDocsLack(t *testing.T) {
	k := checkerWithBuild("1.1.0")
	expectStatuses(t, k, `
pass    kind: name, name: potColour
pass    kind: name, name: potColour, since: 1.1.0
unknown kind: name, name: potHandle, since: 1.1.0
review  kind: name, name: potHandle
pass    kind: name, name: potColour, absent: true
fail    kind: name, name: saucerSize
fail    kind: name, name: cosyEnabled
pass    kind: name, name: spoon, page: settings
review  kind: name, name: spoon, page: guide
pass    kind: values, name: potColour, values: [red, blue], complete: true
fail    kind: values, name: potColour, values: [green]
pass    kind: values, name: material, values: [iron]
fail    kind: values, name: material, values: [clay, glass], complete: true
pass    kind: values, name: --pour, values: [slow]
review  kind: values, name: --pour, values: [hidden]`)
	testenv.Equal(t, checkOne(t, k, "kind: name, name: potColour").Evidence[0].Source, "build 1.1.0")
	testenv.Equal(t, len(checkOne(t, k, "kind: values, name: material, values: [iron]").Evidence), 2)

	const iron = "kind: values, name: material, values: [iron]"
	testenv.Equal(t, checkOne(t, checkerWithBuild("1.0.9"), iron).Status, reports.Review)
	testenv.Equal(t, checkOne(t, checkerWithBuild("1.0.8"), iron).Status, reports.Fail)
}

func TestWhereDocsAndBuildDisagreeBothAreShown(t *testing.T) {
	registry, err := Parse("claims.yaml", `claims:
  - {id: docs, kind: order, items: [milk, lemon]}
  - {id: build, kind: observed, fact: order, items: [milk, lemon], beside: docs}`)
	testenv.Must(t, err)
	got := checkerWithBuild("1.0.9").Check(registry.Claims)
	testenv.Equal(t, strings.TrimSpace(fmt.Sprintln(got[0].Status, got[1].Status)), "fail pass")
	testenv.Contains(t, got[0].Message, "the docs rank lemon > milk", "the build ranks milk > lemon")
	testenv.Equal(t, len(got[1].Evidence), 2)
}
