package witness

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/names"
	"reverify/internal/rehearsal"
	"reverify/internal/session"
	"reverify/internal/setup"
)

// Rule is what came of a permission rule's witnesses.
type Rule struct {
	setup.Rule
	// Trial is of the witness that the rule means, Nested of the same one folder down, and Untrusted of the same in a
	// folder that was never trusted.
	Trial
	Nested, Untrusted Trial
	// Tool is the one that was called, and Slash what a single leading slash was taken to mean.
	Tool  string
	Slash Slash
	// Warning is what the build says of the rule at its start, in the user's words.
	Warning string
}

// Slash is what a path with one leading slash plainly means.
type Slash int

// The meanings. The build counts such a path from the folder of its settings.
const (
	AsTheBuildDoes Slash = iota
	FromTheRoot
	FromTheProject
)

// systemFolder matches the paths that begin in one of the system's own folders, which no project is likely to have.
var systemFolder = lazy.Regexp(`^/(?:(?:etc|Users|Volumes|Library|System|proc|sys|root|mnt|usr|opt|[A-Za-z]:?)/` +
	`|home/\w|(?:var|private|dev|srv)/(?:log|lib|run|www|etc|var|tmp|sd))`)

// slashOf also returns the folder that the slash is taken to count from.
func slashOf(pattern string, file *rehearsal.File) (Slash, string) {
	anchor := path.Join(session.Home, path.Dir(file.Path))
	if file.Layer != setup.UserScope && file.Layer != setup.ProfileScope {
		anchor = workDir
	}
	first, _, _ := strings.Cut(strings.TrimPrefix(pattern, "/"), "/")
	switch {
	case !strings.HasPrefix(pattern, "/") || first == "" || strings.Contains(first, "*"):
	case file.Root != nil && exists(filepath.Join(file.Root.Path, first)):
	case systemFolder().MatchString(pattern) || anchor != workDir && slices.Contains([]string{"tmp", "var", "home", "bin"}, first):
		return FromTheRoot, "/"
	case file.Layer == setup.UserScope:
		return FromTheProject, workDir
	}
	return AsTheBuildDoes, anchor
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

// CoveredBy names the rule that the build applies to a tool's paths, in place of the tool's own.
var CoveredBy = map[string]string{"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Glob": "Read", "Grep": "Read"}

var nextRule = lazy.Regexp(`\)\s*(?:\||,|&&|zq\d+z).*`)

// split returns the tool and the pattern of a rule, or of the first if it is several.
func split(rule string) (tool, pattern string) {
	tool, pattern, _ = strings.Cut(rule, "(")
	return spelled(tool), strings.TrimSuffix(nextRule().ReplaceAllString(pattern, ""), ")")
}

// witnessesOf returns the calls that a masked rule means.
func witnessesOf(tool, pattern, anchor string, agents []string) (calls []call) {
	if strings.HasPrefix(strings.ToLower(tool), "mcp") {
		return serverCalls(strings.NewReplacer(".*", "x", "*", "x").Replace(tool))[:1]
	}
	if strings.Contains(tool, "*") {
		matches := func(name string) bool { ok, _ := path.Match(tool, name); return ok }
		for _, name := range []string{"Read", "Bash", "Write", "WebFetch", "Agent"} {
			if matches(name) {
				return covered(name, pattern, anchor)
			}
		}
		return nil
	}
	calls = covered(tool, pattern, anchor)
	for i, c := range calls {
		if tools[tool].input == agentInput {
			calls[i].argument = cmp.Or(names.Spelled(c.argument, agents), c.argument)
		}
	}
	return calls
}

// onRealServers gives a call to a server of the setup the name that the build gives it, in its case and with its plugin.
// A plugin's server counts only for that plugin's own lines, as any other line may mean a server that was not read.
func (r *rehearser) onRealServers(from *rehearsal.File, calls []call) []call {
	for i, c := range calls {
		named, rest, _ := strings.Cut(strings.TrimPrefix(c.tool, "mcp__"), "__")
		var actual []string
		for _, server := range r.User.Servers {
			switch file, _ := r.User.FileNamed(server.File); {
			case !c.isServers() || !strings.EqualFold(server.Name, named):
			case server.Scope != setup.PluginScope:
				actual = append(actual, server.Name)
			case file.Root == from.Root:
				actual = append(actual, "plugin_"+from.Plugin+"_"+server.Name)
			}
		}
		if actual != nil && !slices.Contains(actual, named) {
			calls[i].tool = "mcp__" + actual[0] + "__" + rest
		}
	}
	return calls
}

func (r *rehearser) tryRules() {
	if len(r.User.Rules) == 0 {
		return
	}
	for _, copied := range r.Copies(rehearsal.Options{StandIns: true}) {
		r.tryRulesOf(copied, false, true)
		r.tryRulesOf(copied, true, true)
		if r.Untrusted {
			r.tryRulesOf(copied, true, false)
		}
	}
}

// tryRulesOf tries a copy's allow rules, or its others. The net would hide what an allow rule does, so there a
// listener only tells that the call was made, each call is harmless, and a command is only handed to `true`.
func (r *rehearser) tryRulesOf(copied *rehearsal.Copy, allows, isTrusted bool) {
	p, main, below := newPlan(copied), stage{step: mainStep}, stage{step: nestedStep}
	p.script.Trusted, p.script.Debug, p.start.Listeners = isTrusted, true, []session.Listener{net}
	if allows {
		const prefix = "CLAUDE_CODE_SHELL_PREFIX"
		p.script, p.control = withVariable(p.script, prefix, "true"), new(withVariable(session.Script{}, prefix, "true"))
		p.start.Listeners = []session.Listener{{Event: net.Event}}
	}
	var readers []func()
	for i := range r.seen.Rules {
		rule, file := &r.seen.Rules[i], p.own(r.seen.Rules[i].File)
		if file == nil || file.Part != rehearsal.Settings || (rule.List == "allow") != allows ||
			!isTrusted && file.Layer != setup.ProjectScope {
			continue
		}
		masked := copied.Words.Rule(rule.Text)
		tool, pattern := split(masked)
		_, written := split(rule.Text)
		slash, anchor := slashOf(written, file)
		if pattern != "" && pattern != "*" {
			tool = strings.Replace(cmp.Or(CoveredBy[tool], tool), "Edit", "Write", 1) // which needs no file to be there
		}
		calls := slices.DeleteFunc(r.onRealServers(file, witnessesOf(tool, pattern, anchor, agentsOf(copied))), func(c call) bool {
			// A folder such as .git is protected by its name, which the copy does not have.
			return allows && (!c.scripted(true).Approve || strings.Contains(c.argument, "/.") || tools[tool].kind == takesName)
		})
		calls = p.add(main, calls, tools[tool].input == agentInput) // a rule on an agent is applied once the call runs
		var deeper []call
		if !allows {
			deeper = p.add(below, nested(calls, pattern), false)
		}
		readers = append(readers, func() {
			if !isTrusted {
				rule.Untrusted = p.ruleTrial(main, calls, allows)
				return
			}
			rule.Tool, rule.Slash, rule.Warning = tool, slash, copied.Words.Undo(warningOn(rule.List, masked, p.seen.Stderr+p.seen.Debug))
			rule.Trial, rule.Nested = p.ruleTrial(main, calls, allows), p.ruleTrial(below, deeper, allows)
		})
	}
	if readers != nil {
		r.run(p, nil, readers)
	}
}

var (
	refusal    = lazy.Regexp(`\bdenied\b|\bdeny rule\b`)
	ruleOrigin = lazy.Regexp(` \([^()]*\.json\)| \(--settings[^()]*\)`)
)

// ruleTrial returns the trial of the first call that is covered, or else of the last.
func (p *plan) ruleTrial(at stage, calls []call, allows bool) (trial Trial) {
	for _, c := range calls {
		result := p.result(at, c)
		var question struct {
			Reason string `json:"decision_reason_type"`
		}
		_ = json.Unmarshal(result.Asked, &question) // there may be none
		var verdict Verdict
		switch {
		case result.Denied != nil || result.IsError && refusal().MatchString(result.Text):
			verdict = Denied
		case isNotOffered(result):
			verdict = NotOffered
		case !wasHeard(p.seen, result.ID):
		case result.Asked == nil && allows, question.Reason == "hook":
			verdict = Through
		case result.Asked != nil:
			verdict = Asks
		}
		if trial = (Trial{c.shown(p.copied.Words), verdict}); (verdict == Through) == allows {
			break
		}
	}
	return trial
}

func isNotOffered(result session.Result) bool {
	return result.IsError && strings.Contains(result.Text, "No such tool")
}

func warningOn(list, rule, stderr string) string {
	for line := range strings.Lines(stderr) {
		if at := strings.Index(line, "Permission "+list+" rule"); at >= 0 &&
			(strings.Contains(line, `"`+rule+`"`) || strings.Contains(line, ": "+rule+" ")) {
			return strings.TrimSpace(ruleOrigin().ReplaceAllString(line[at:], ""))
		}
	}
	return ""
}
