package main

import (
	"fmt"
	"strings"
	"testing"

	"reverify/claims"
	"reverify/internal/dev/testenv"
)

func TestOnlyAChangeOfWordsAroundAQuoteIsAFinding(t *testing.T) {
	u := madeUpUser(t)
	u.write("docs/en/tea.md", "# Tea\r\n\r\n> [!NOTE]\r\n> Always warm the [pot](https://example.com/pots.md).\r\n\r\n| Name       | Use |\r\n|:---|---|\r\n| `TEA_CUPS`    | How many cups. Defaults to eight |")
	u.expect(0, "run")
	u.replace("docs/en/tea.md", "Always", "First")
	testenv.Equal(t, open(u.report(1, "run")), "review docs warm")
	u.replace("docs/en/tea.md", "First", "Never")
	testenv.Equal(t, open(u.report(1, "run")), "review claims warm")
}

func TestAnEmptiedRegistryIsNoCleanRun(t *testing.T) {
	u := madeUpUser(t)
	u.write("claims.yaml", "claims: []")
	testenv.Equal(t, open(u.report(3, "claims", "check", "claims.yaml")), "unknown claims claims")
	testenv.Equal(t, open(u.report(1, "run")), "review claims claims")
	u.expect(0, "accept")
	testenv.Equal(t, open(u.report(3, "run")), "unknown claims claims")
}

func TestRealOppositeSubagentOrders(t *testing.T) {
	u := newUser(t, t.TempDir())
	u.write("claims.yaml", `claims:
  - {id: theirs, kind: order, page: sub-agents, items: [CLAUDE_CODE_SUBAGENT_MODEL, per-invocation, frontmatter, main conversation]}
  - {id: yours, kind: order, page: sub-agents, items: &yours [per-invocation, frontmatter, CLAUDE_CODE_SUBAGENT_MODEL, main conversation]}
  - {id: dated, kind: order, page: sub-agents, items: *yours, since: 2.1.251}`)
	report := u.report(1, "claims", "check", "claims.yaml", "--docs", testenv.Data(t, "docs/2026-08-22"))
	testenv.Equal(t, open(report), "fail claims yours\nunknown claims dated")
	testenv.Contains(t, report.Results[1].Message, "CLAUDE_CODE_SUBAGENT_MODEL > per-invocation", "not per-invocation > frontmatter")
}

func TestRealArticlesDraftALoadableRegistry(t *testing.T) {
	u := newUser(t, testenv.Data(t, "user/articles"))
	registry, err := claims.Parse("draft", u.expect(0, "claims", "suggest", "*", "--names", "--docs", testenv.Data(t, "docs/2026-08-22")).stdout)
	testenv.Must(t, err)
	testenv.Equal(t, len(registry.Claims) >= 100, true)
	drafted := map[string]bool{}
	for _, c := range registry.Claims {
		drafted[c.Kind+" "+c.Name] = true
	}
	for _, name := range strings.Fields("omitClaudeMd /subtask --agents claude-code-guide statusline-setup SubagentHandback prompt_id maxTurns Stop") {
		testenv.Equal(t, name+fmt.Sprint(drafted["name "+name]), name+"true")
	}
	testenv.Equal(t, drafted["default switchModelsOnFlag"] || drafted["name LangChain"], false)
}
