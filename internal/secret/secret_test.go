package secret_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/secret"
	"reverify/reports"
)

func TestEachKindOfSecretIsBlankedInALineAndAtTheGate(t *testing.T) {
	for text, value := range map[string]string{
		"use sk-abcdefghijklmnop here":                   "abcdefghijklmnop",
		"use ghp_abcdefghijklmnop here":                  "abcdefghijklmnop",
		"send Bearer opensesameopensesame now":           "opensesame",
		`curl -H "Authorization: Bearer open-sesame" x`:  "sesame",
		"DEPLOY_TOKEN=tall-green-horse ./deploy":         "horse",
		`password: "hunter2hunter"`:                      "hunter",
		"run --api-key abc12345 -v":                      "abc12345",
		"get https://example.com/log.md?token=abc: gone": "abc",
		"https://me:sesame@example.com/a":                "sesame",
		"it is aB3dE6gH9jK2mN5pQ8sT1v today":             "aB3dE6",
	} {
		for _, got := range []string{secret.Line(text), secret.Gate{}.Text(text)} {
			if strings.Contains(got, value) || !strings.Contains(got, text[:3]) {
				t.Errorf("%q became %q", text, got)
			}
		}
	}
}

func TestTheGateLeavesWhatAReportNeeds(t *testing.T) {
	for _, text := range []string{
		"unknown key: effortLevel2", "https://code.claude.com/docs/en/hooks#stop",
		"claude-3-5-haiku-20241022", "Set ANTHROPIC_API_KEY=your-api-key", "a Bearer token is sent", "token = args.token",
		"MAX_OUTPUT_TOKENS=32000000", "plans/2026-01-02-step-3.md", "a\r\n\tb 默认", "task-notification-queue",
	} {
		var g secret.Gate
		g.Learn(text)
		testenv.Equal(t, g.Text(text), text)
	}
}

func TestALearnedValueIsBlankedWhereverItRecurs(t *testing.T) {
	var g secret.Gate
	g.Learn("TOKEN=tall-green-horse python3 guard.py --url https://example.com/?key=k3y4f00d")
	type inner struct{ Text string }
	value := struct {
		Said   []inner
		ByName map[string]inner
		Next   *inner
		Got    any
	}{[]inner{{"KeyError: 'tall-green-horse'"}}, map[string]inner{"a": {"k3y4f00d"}}, &inner{"\x1b]0;x\a"}, []any{"k3y4f00d", 1}}
	secret.Pass(g, &value)
	testenv.Equal(t, fmt.Sprint(value.Said, value.ByName, *value.Next, value.Got), "[{KeyError: '…'}] map[a:{…}] {\uFFFD]0;x\uFFFD} [… 1]")
	testenv.Equal(t, g.OnlyOwn().Text("sk-ant-api03-sample, tall-green-horse"), "sk-ant-api03-sample, …")
}

func TestAReportsValuesPassToo(t *testing.T) {
	result := reports.Result{Want: reports.Scalar("20"), Got: reports.List([]string{"a", "ghp_abcdefghijklmnop"})}
	secret.Pass(secret.Gate{}, &result)
	testenv.Equal(t, fmt.Sprint(result.Want, result.Got), "20 a, …")
}

func TestAHashIsBlankedOnlyIfItIsTheUsersOwn(t *testing.T) {
	const hex = "9f86d081884c7d659a2feaa0c55ad015"
	var g secret.Gate
	testenv.Equal(t, g.Text(hex), hex)
	g.Learn("Sign with " + hex + ".")
	testenv.Equal(t, g.Text(hex), secret.Blank)
}

func BenchmarkPass(b *testing.B) {
	result := reports.Result{Step: "changelog", Message: strings.Repeat("Fixed a pot that did not pour when `TEA_CUPS` was set. ", 4),
		Evidence: []reports.Evidence{{Source: "1.0.1", Text: strings.Repeat("It \"pours\" <now>. ", 8)}}}
	report := reports.Report{Results: slices.Repeat([]reports.Result{result}, 2000)}
	for b.Loop() {
		secret.Pass(secret.Gate{}, &report)
	}
}
