package rank

import "strings"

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
-p, headless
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
claude-api skill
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
	isFeature bool
	reliance  reliance
	// first is the first passage that configures it.
	first passage
}

func (a *area) isConfigured() bool { return a != nil && a.reliance == configured }

// areas finds the areas that a term stands for.
type areas struct {
	byTerm  [][]*area
	isLooks map[term]bool
}

func learnAreas(v *vocabulary) areas {
	a := areas{isLooks: map[term]bool{}}
	for _, table := range []string{features, surroundings} {
		for line := range strings.Lines(table) {
			phrases := strings.Split(strings.TrimSpace(line), ", ")
			one := &area{isFeature: table == features}
			for _, phrase := range phrases {
				terms := v.termsOf(nil, phrase)
				whole := terms[len(terms)-1]
				a.byTerm = append(a.byTerm, make([][]*area, len(v.terms)-len(a.byTerm))...)
				a.byTerm[whole] = append(a.byTerm[whole], one)
			}
		}
	}
	for _, t := range v.termsOf(nil, looks) {
		a.isLooks[t] = true
	}
	return a
}

// note records that the setup has the areas of the terms, and appends those to found.
func (a areas) note(found []*area, terms []term, how reliance, where passage) []*area {
	for _, t := range terms {
		for _, one := range a.of(t) {
			found = append(found, one)
			if how > one.reliance {
				one.reliance, one.first = how, where
			}
		}
	}
	return found
}

func (a areas) of(t term) []*area {
	if int(t) >= len(a.byTerm) {
		return nil
	}
	return a.byTerm[t]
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
		for _, one := range a.of(t) {
			switch {
			case !one.isFeature && one.isConfigured():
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
		for _, one := range a.of(t) {
			if one.isConfigured() {
				return false
			}
			isForeign = true
		}
	}
	return isForeign
}
