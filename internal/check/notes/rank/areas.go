package rank

import (
	"slices"
	"strings"
)

// features lists the parts of Claude Code that a setup may have or lack, one a line,
// in the words by which the notes or a setup speak of it. Each phrase is one word or two.
const features = `hooks
subagents, sub-agent, agent frontmatter, agent definition, Agent tool
skills
plugins, marketplace
mods, hooks modules
MCP, connector
the sandbox
workflows
the status line, statusline
worktrees
permission rules, deny rule, allow rule, ask rule
auto mode
accept edits
plan mode
bypass permissions
compaction, autocompact
prompt caching
effort
OpenTelemetry, OTEL
output styles
agent teams, teammate
PowerShell
CLAUDE.md, rules files
headless runs, -p, headless
Code Mode
Chrome
artifacts
voice
vim
screen readers
fullscreen
background sessions, agent view
scheduled tasks
fast mode
the advisor
bundled skills, bundled, claude-api skill
keybindings
LSP`

// surroundings lists where Claude Code may run. Every setup has the first.
const surroundings = `terminal, interactive, Anthropic API
Windows, PowerShell
macOS, Mac
Linux, WSL
-p, SDK, headless
Bedrock, Mantle
Vertex
Foundry
third-party providers, Bedrock, Vertex, Foundry
gateway, base URL
telemetry off, telemetry turned, disable telemetry, nonessential traffic, feature flags
managed, organization, admin, Enterprise
Desktop, Cowork
VS Code, VSCode, IDE, JetBrains
cloud sessions
Remote Control
self-hosted`

// area is a feature or a surrounding.
type area struct {
	name                  string
	isFeature, configured bool
}

func (a *area) isConfigured() bool { return a != nil && a.configured }

// areas has the areas that each term stands for.
type areas map[term][]*area

func newAreas() areas {
	a := areas{}
	for _, table := range []string{features, surroundings} {
		for line := range strings.Lines(table) {
			phrases := strings.Split(strings.TrimSpace(line), ", ")
			one := &area{name: phrases[0], isFeature: table == features}
			for _, phrase := range phrases {
				terms := termsOf(phrase)
				whole := terms[len(terms)/2] // the one word, or the pair between the two
				a[whole] = append(a[whole], one)
			}
		}
	}
	return a
}

// in returns the areas that some terms name, in order.
func (a areas) in(terms []term) (found []*area) {
	for _, t := range terms {
		found = append(found, a[t]...)
	}
	return found
}

// configure records that the setup has the areas that a text names.
func (a areas) configure(text string) {
	for _, one := range a.in(termsOf(text)) {
		one.configured = true
	}
}

// scope is the areas that the start of an entry names.
type scope struct {
	// feature is the first one, which the entry is about, or nil.
	feature *area
	// isElsewhere is set if it names surroundings, and none is the setup's.
	isElsewhere bool
	// isForeign is set if its label files it under a product or a system that the setup does not have.
	isForeign bool
}

func (a areas) scopeOf(head []term, label string) (s scope) {
	isHere := false
	for _, one := range a.in(head) {
		if !one.isFeature {
			isHere, s.isElsewhere = isHere || one.configured, true
		} else if s.feature == nil {
			s.feature = one
		}
	}
	s.isElsewhere = s.isElsewhere && !isHere
	filedUnder := a.in(termsOf(label))
	s.isForeign = (filedUnder != nil || strings.HasPrefix(label, "[")) &&
		!slices.ContainsFunc(filedUnder, (*area).isConfigured)
	return s
}
