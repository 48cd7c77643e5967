package rank

import "strings"

// features lists the parts of Claude Code that a setup may have or lack, one a line: its name in a message,
// then the other words by which the notes or a setup speak of it. Each is one word or two.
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
Code Mode
Chrome
artifacts
voice
vim
screen readers
fullscreen
background sessions, agent view, claude agents
scheduled tasks
fast mode
the advisor
claude-api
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
cloud
Remote Control
self-hosted`

// looks has the words for what is only on the screen, which no file can rely on.
const looks = `show, shown, display, dialog, row, label, spinner, notice, hint, tip, picker, menu, color, icon, banner,
	footer, panel, tab, click, scroll, wording, layout`

// reliance is how far a setup has an area.
type reliance int

const (
	lacks reliance = iota
	// mentioned is for an area that only prose speaks of.
	mentioned
	configured
)

// area is a feature or a surrounding.
type area struct {
	name      string
	isFeature bool
	reliance  reliance
	// first is the first passage that configures it.
	first passage
}

// areas finds the areas that a term stands for.
type areas struct {
	byTerm  map[term][]*area
	isLooks map[term]bool
}

func learnAreas(v *vocabulary) areas {
	a := areas{byTerm: map[term][]*area{}, isLooks: map[term]bool{}}
	for _, table := range []string{features, surroundings} {
		for line := range strings.Lines(table) {
			phrases := strings.Split(strings.TrimSpace(line), ", ")
			one := &area{name: phrases[0], isFeature: table == features}
			for _, phrase := range phrases {
				terms := v.termsOf(nil, phrase, true)
				whole := terms[len(terms)-1]
				a.byTerm[whole] = append(a.byTerm[whole], one)
			}
		}
	}
	for _, t := range v.termsOf(nil, looks, true) {
		a.isLooks[t] = true
	}
	return a
}

// note records that the setup has the areas of the terms.
func (a areas) note(terms []term, how reliance, where passage) {
	for _, t := range terms {
		for _, one := range a.byTerm[t] {
			if how > one.reliance {
				one.reliance, one.first = how, where
			}
		}
	}
}

// scope is the areas that the start of an entry names.
type scope struct {
	// feature is the first one, which the entry is about, or nil.
	feature *area
	// isElsewhere is set if it names surroundings, and none is the setup's.
	isElsewhere bool
	isLooks     bool
}

func (a areas) scopeOf(terms []term) scope {
	var s scope
	isHere := false
	for _, t := range terms {
		s.isLooks = s.isLooks || a.isLooks[t]
		for _, one := range a.byTerm[t] {
			switch {
			case !one.isFeature && one.reliance == configured:
				isHere = true
			case !one.isFeature:
				s.isElsewhere = true
			case s.feature == nil:
				s.feature = one
			}
		}
	}
	s.isElsewhere = s.isElsewhere && !isHere
	return s
}

// isForeign reports whether an entry's label files it under a product or a system that the setup does not have.
func (a areas) isForeign(label string, terms []term) bool {
	isForeign := strings.HasPrefix(label, "[")
	for _, t := range terms {
		for _, one := range a.byTerm[t] {
			if one.reliance == configured {
				return false
			}
			isForeign = true
		}
	}
	return isForeign
}
