package rehearsed

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/docs"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// read makes a setup of a Claude folder, home/, and a project, work/.
func read(t *testing.T, files map[string]string) setup.Setup {
	dir := t.TempDir()
	sources := setup.Sources{Scopes: map[string]setup.Scope{"home": setup.UserScope, "work": setup.ProjectScope}}
	for _, folder := range []string{"home", "work"} {
		sources.Folders = append(sources.Folders, setup.Source{Name: folder, Path: filepath.Join(dir, folder)})
		testenv.Must(t, os.Mkdir(filepath.Join(dir, folder), 0o700))
	}
	for name, text := range files {
		testenv.Write(t, filepath.Join(dir, name), text)
	}
	return setup.Read(sources)
}

// findings spells each place of each fail and review, with the result's id and what its fix writes.
func findings(t *testing.T, results []reports.Result) string {
	var lines []string
	for _, r := range results {
		if r.Status.IsFinding() && (r.Next == "" || r.Evidence == nil) {
			t.Errorf("%s lacks evidence or a next step", r.ID)
		}
		for _, place := range r.Places {
			line := fmt.Sprintf("%s:%d %s %s", place.File, place.Line, r.Status, r.ID)
			if r.Fix != nil {
				line += fmt.Sprintf(" => %s", r.Fix.Edits[0].New)
			}
			if r.Status.IsFinding() || r.Status == reports.Unknown {
				lines = append(lines, strings.TrimSpace(line))
			}
		}
	}
	slices.Sort(lines)
	return "\n" + strings.Join(lines, "\n")
}

func agent(name, more string) string {
	return "---\nname: " + name + "\ndescription: Does it.\n" + more + "\n---\nText"
}

func madeUpBuild() *snapshot.Snapshot {
	return &snapshot.Snapshot{
		Tools:         map[string]map[string][]string{"Read": {}, "Edit": {}, "Bash": {}, "Agent": {}},
		HookToolNames: map[string]string{"Task": "Agent"},
		Keys:          map[string]snapshot.Option{"model": {}, "cleanupPeriodDays": {}, "hooks.*.*": {}, "permissions.defaultMode": {}, "env.*": {}},
		Agents:        []string{"Explore"},
		HookEvents:    []string{"SubagentStop"},
		Commands:      map[string]snapshot.Command{"code-review": {Aliases: []string{"review"}}},
	}
}

func TestNamesThatNoStartObjectsTo(t *testing.T) {
	in := Inputs{
		Build: madeUpBuild(), Overridden: []string{"code-review"},
		Strings: map[string]bool{"Bash": true, "PreToolUse": true, "permissions": true, "oldSwitch": true, "allowedTools": true, "hooks": true},
		Docs:    docs.New([]string{"tools-reference"}).With([]docs.Page{{Slug: "tools-reference", Text: "| Tool | Use |\n| - | - |\n| `Monitor` | Watches. |\n"}}),
		User: read(t, map[string]string{
			"home/settings.json": "{\"Model\": \"opus\",\n\"cleanupPeriodDay\": 3,\n\"defaultMode\": \"plan\",\n\"oldSwitch\": true,\n" +
				"\"allowedTools\": [],\n\"env\": {\"CLAUDE_CODE_GONE\": \"1\", \"MY_OWN\": \"1\"}}",
			"work/.claude/settings.json": `{"hooks": {"SubagentStop": [{"matcher": "Explore|gone-agent", "hooks": [{"command": "x"}]},
				{"matcher": "installed:helper", "hooks": [{"command": "x"}]}]}}`,
			"home/agents/Explore.md":           agent("Explore", "tools: Task, Edit, MultiEdit, Monitor, TeamCreate, mcp__a__b"),
			"home/commands/review.md":          "Review.",
			"home/skills/code-review/SKILL.md": "Review.",
		}),
	}
	results, _ := Check(in)
	testenv.Equal(t, findings(t, results), `
home/agents/Explore.md:2 review hides-agent:Explore
home/agents/Explore.md:4 review tool-name:TeamCreate
home/commands/review.md:1 review hides-command:review
home/settings.json:1 fail key-name:Model => "model"
home/settings.json:2 review key-name:cleanupPeriodDay => "cleanupPeriodDays"
home/settings.json:3 review key-name:defaultMode
home/settings.json:5 review key-name:allowedTools
home/settings.json:6 review variable-name:CLAUDE_CODE_GONE
work/.claude/settings.json:1 review agent-name:gone-agent`)

	results, _ = Check(Inputs{User: in.User})
	testenv.Equal(t, findings(t, results), "\n")
	testenv.Contains(t, fmt.Sprint(results), "not checked without", "TeamCreate")
}

// seenAs judges one agent as if the build had started it so.
func seenAs(t *testing.T, front string, accepted baseline.Baseline, seen rehearsal.Seen) (string, baseline.Baseline) {
	user := read(t, map[string]string{"home/agents/a.md": agent("a", front)})
	copies := rehearsal.Copies(user, rehearsal.Options{})
	seen.ListedAs = "a"
	copies[0].Files[0].Seen = seen
	results, verdicts := Check(Inputs{User: user, Copies: copies, Accepted: accepted, OS: "linux", Date: "2026-07-01"})
	return findings(t, results), baseline.Baseline{Rehearsal: verdicts}
}

func sent(model, effort string, tools ...string) rehearsal.Seen {
	return rehearsal.Seen{Sent: rehearsal.Sent{Model: model, Effort: effort, Tools: tools}}
}

func TestOnlyAMoveThatTheBuildMadeIsAFinding(t *testing.T) {
	const front = "model: haiku\neffort: low\ntools: Read, Grep"
	found, accepted := seenAs(t, front, baseline.Baseline{}, sent("claude-haiku-4-5", "none", "Grep", "Read"))
	testenv.Equal(t, found, "\nhome/agents/a.md:5 review agents with effort none for low")

	now, want := sent("claude-haiku-5-5", "low", "Read", "Write"), `
home/agents/a.md:5 review agents from effort none to low on claude-haiku-5-5 for low
home/agents/a.md:6 review agents that gained Write
home/agents/a.md:6 review agents that lost Grep`
	found, _ = seenAs(t, front, accepted, now)
	testenv.Equal(t, found, want)

	inFormat2 := baseline.Baseline{Trials: baseline.Trials{OS: "linux", Agents: []baseline.AgentTrial{{
		Asks: baseline.AgentTerms{Model: "haiku", Effort: "low", Tools: "Grep,Read"},
		Gets: baseline.AgentTerms{Model: "claude-haiku-4-5", Effort: "none", Tools: "Grep,Read"},
	}}}}
	found, _ = seenAs(t, front, inFormat2, now)
	testenv.Equal(t, found, want)

	found, _ = seenAs(t, "model: haiku\ntools: Read, Write", accepted, now)
	testenv.Equal(t, found, "\n")
}

func TestAWarningThatIsNotKnownIsAReview(t *testing.T) {
	seen := sent("claude-opus-5-6", "medium", "Read")
	seen.Said = []string{"Agent file home/agents/a.md: color is about to go"}
	found, _ := seenAs(t, "color: red", baseline.Baseline{}, seen)
	testenv.Equal(t, found, "\nhome/agents/a.md:4 review warning: Agent file : color is about to go")
}

func TestACopyThatWasNotRunPassesNothing(t *testing.T) {
	user := read(t, map[string]string{"home/agents/a.md": agent("a", "")})
	copies := rehearsal.Copies(user, rehearsal.Options{})
	copies[0].Err = os.ErrDeadlineExceeded
	results, _ := Check(Inputs{User: user, Copies: copies})
	testenv.Equal(t, findings(t, results), "\nhome/agents/a.md:1 unknown not rehearsed: i/o timeout")
}

func TestAReviewOfANameGivesWayToWhatTheBuildDid(t *testing.T) {
	places := []reports.Place{{File: "a.md"}}
	name := reports.Result{ID: "tool-name:Gone", Subject: "Gone", Status: reports.Review, Places: places}
	lost := reports.Result{ID: "agents that lost Gone", Subject: "Gone", Status: reports.Review, Places: places}
	testenv.Equal(t, len(WithoutRepeats([]reports.Result{name}, nil)), 1)
	testenv.Equal(t, fmt.Sprint(WithoutRepeats([]reports.Result{name, lost}, nil)), fmt.Sprint([]reports.Result{lost}))
}
