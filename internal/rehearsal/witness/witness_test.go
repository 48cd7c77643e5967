package witness

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/rehearsal"
	"reverify/internal/session"
)

func TestAWitnessIsWhatTheRulePlainlyMeans(t *testing.T) {
	for rule, want := range map[string]string{
		"Bash(rm -rf *)":              "Bash `rm -rf x`",
		"Bash(npm run test:*)":        "Bash `npm run test x`",
		"bash(git:* push)":            "Bash `git x push`",
		"Bash(command:kill *)":        "Bash `kill x`",
		"Read(**/*.{pem,key})":        "Read `x.pem`",
		"Read($HOME/.ssh/)":           "Read `~/.ssh/x`",
		"Read(/keys/**)":              "Read `keys/x`",
		"WebFetch(domain:*.a.com)":    "WebFetch `https://x.a.com`",
		"Agent(explore)":              "Agent `Explore`",
		"Agent(model:opus)":           "Agent `model:opus`",
		"mcp__db":                     "a call to mcp__db__x",
		"Bash(echo `date`)":           "",
		"Read(../../../etc/password)": "",
	} {
		m, got := rehearsal.Words{}, ""
		tool, pattern := split(m.Rule(rule))
		if calls := witnessesOf(tool, pattern, workDir, []string{"Explore"}); calls != nil {
			got = calls[0].shown(m)
		}
		testenv.Equal(t, rule+" "+got, rule+" "+want)
	}
}

func TestNoWordOfARuleReachesTheBuildAndOnlyPlainCallsAreApproved(t *testing.T) {
	pieces := strings.Split(`touch,Plant3d, , ,/,//,../,~/,*,:*,>,;,|,$(,),',",\,C:,$HOME,-,.,?,[,{,`+"`,\n", ",")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		rule := []string{"Bash(", "Write(", "WebFetch(", "Read("}[random.IntN(4)]
		for range 1 + random.IntN(6) {
			rule += pieces[random.IntN(len(pieces))]
		}
		masked := rehearsal.Words{}.Rule(rule + ")")
		testenv.Lacks(t, masked, "touch", "Plant3d")
		tool, pattern := split(masked)
		for _, c := range witnessesOf(tool, pattern, workDir, nil) {
			isInScratch := strings.HasPrefix(c.argument, session.Home+"/") && !strings.Contains(c.argument, "/../")
			isPlain := c.tool == "Bash" && !strings.ContainsAny(c.argument, ">;|$(`?[{\n")
			if c.scripted(true).Approve && !isInScratch && !isPlain {
				t.Errorf("%q is approved for %q", c, rule)
			}
		}
	}
}

func TestAMatcherMeansItsTools(t *testing.T) {
	for matcher, want := range map[string]string{
		"^(Edit|write)$": "Edit Write", "Bash(git:*)|Read": "Bash Read", "Web(Fetch|Search)": "WebFetch WebSearch",
		"^OldName$": "OldName", "mcp__(a|b)__get.*": "mcp__a__getx", "mcp__db": "mcp__db__x mcp__x__db",
	} {
		var got []string
		for _, part := range alternatives(matcher) {
			calls, _ := toolsMeantBy(part)
			for _, c := range calls {
				got = append(got, c.tool)
			}
		}
		testenv.Equal(t, strings.Join(got, " "), want)
	}
}

func TestARealPathIsPutOnlyWhereAShellWouldExpandIt(t *testing.T) {
	hooks := RealHooks{Home: "/a b", Paths: map[string]string{"HERE": "/c d"}}
	for command, want := range map[string]string{
		`sh ~/x.sh --all`:   `sh /a\ b/x.sh --all`,
		`sh '~/x.sh'`:       `sh '~/x.sh'`,
		`sh "$HOME/x.sh"`:   `sh "/a b/x.sh"`,
		`bash -c '~/x.sh'`:  `bash -c '/a\ b/x.sh'`,
		`HERE/x "HERE/y" -`: `/c\ d/x "/c d/y" -`,
	} {
		testenv.Equal(t, hooks.inCommand(command, false), want)
	}
	testenv.Equal(t, hooks.inCommand(`& ~/x.ps1 '~/y'`, true), "& /a` b/x.ps1 '/a b/y'")
}

func TestRealNetHoldsInEachMode(t *testing.T) {
	runner := session.New(testenv.RunnableBuild(t, "2.1.358"), "", "")
	for _, mode := range []string{"", "bypassPermissions", "dontAsk"} {
		testenv.Equal(t, fmt.Sprint(mode, control(t.Context(), runner, mode, session.Script{})), fmt.Sprint(mode, nil))
	}
}

func TestRealControlFailsWhereACommandRuns(t *testing.T) {
	testenv.Program(t, "bash")
	runner := session.New(testenv.RunnableBuild(t, "2.1.358"), "", "")
	testenv.Fails(t, control(t.Context(), runner, "", withVariable(session.Script{}, "NO_EFFECT", "1")), "did not show")
}
