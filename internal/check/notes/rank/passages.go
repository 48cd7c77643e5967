package rank

import (
	"path"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/names"
	"reverify/internal/setup"
	"reverify/reports"
)

// passage is a short text that an entry can be close to, and the line that it stands for.
// The text is never quoted, as it can hold a secret.
type passage struct {
	text  string
	place reports.Place
	// what names the line in a message.
	what string
	// isFreeText is set for a script's line, which says less surely what the setup has.
	isFreeText bool
}

// roleWords is how the notes speak of each kind of name.
var roleWords = map[setup.Role]string{
	setup.Tool: "tool", setup.Model: "model", setup.Key: "setting", setup.Variable: "variable", setup.Flag: "flag",
	setup.Command: "command", setup.Agent: "subagent", setup.HookEvent: "hook", setup.HookField: "hook input",
}

// saidByHook has the keys that a hook's own passages say better.
var saidByHook = map[string]bool{"hooks.matcher": true, "hooks.type": true, "hooks.command": true}

// phrasing puts into words each thing of a setup that the build or a script acts on.
type phrasing struct {
	passages []passage
	seen     map[string]bool
	files    map[string]setup.File
}

func configuration(s setup.Setup) []passage {
	p := phrasing{seen: map[string]bool{}, files: map[string]setup.File{}}
	for _, f := range s.Files {
		p.files[f.Name] = f
	}
	p.hooks(s.Hooks)
	for _, r := range s.Rules {
		tool := before(r.Quotable, "(")
		p.add(r.File, r.Line, "your "+r.List+" rule for `"+tool+"`", tool, "permission rule", r.List+",", r.Quotable)
	}
	p.definitions(s.Agents, "an agent", "agent frontmatter, subagent")
	p.definitions(s.Skills, "a skill", "skill frontmatter,")
	for _, plugin := range s.Plugins {
		if plugin.Manifest != "" {
			p.add(plugin.Manifest, 1, "your plugin `"+plugin.Name+"`", "plugin.json, plugin manifest")
		}
	}
	for _, server := range s.Servers {
		p.add(server.File, server.Line, "your MCP server `"+server.Name+"`", "MCP server,", server.Type)
	}
	for _, call := range s.Calls {
		if call.Headless {
			p.add(call.File, call.Line, "your call of `claude -p`", "-p, headless run")
		}
	}
	for _, use := range s.Uses {
		p.use(use)
	}
	for _, f := range s.Files {
		p.file(f)
	}
	return p.passages
}

// add keeps the first of the passages with one text, and reports whether this is it.
func (p *phrasing) add(file string, line int, what string, words ...string) bool {
	text := strings.Join(words, " ")
	if p.seen[text] {
		return false
	}
	p.seen[text] = true
	p.passages = append(p.passages, passage{text: text, place: reports.Place{File: file, Line: line}, what: what})
	return true
}

// aside is a comment or an address, whose words are not what a line does.
var aside = lazy.Regexp(`(?:^|\s)(?:#|//|/?\*\s).*|\w+://\S+`)

// inEnglish says what a shell's idioms do, as the notes would.
var inEnglish = strings.NewReplacer("/dev/tty", "controlling terminal", ">&2", "stderr", "/dev/null", "")

func (p *phrasing) hooks(hooks []setup.Hook) {
	for _, h := range hooks {
		p.add(h.File, h.Line, "your `"+h.Event+"` hook", h.Event, "hook", h.Type)
		if h.Matcher != "" {
			p.add(h.File, h.MatcherLine, "the matcher of your `"+h.Event+"` hook", h.Event, "hook matcher,", h.Matcher)
		}
	}
	read := map[string]bool{}
	for _, h := range hooks {
		if !read[h.Script] {
			read[h.Script] = true
			for i, line := range p.files[h.Script].Lines {
				code := strings.TrimSpace(inEnglish.Replace(aside().ReplaceAllString(line, "")))
				if code != "" && p.add(h.Script, i+1, "the script of your `"+h.Event+"` hook", "hook,", code) {
					p.passages[len(p.passages)-1].isFreeText = true
				}
			}
		}
	}
}

func (p *phrasing) definitions(definitions []setup.Definition, what, words string) {
	for _, d := range definitions {
		p.add(d.File, 1, what+" of yours", words)
		for _, f := range d.Fields {
			key := words + " " + f.Key
			switch {
			case f.Key == "name" || f.Key == "description":
			case len(f.Values) == 1 && !strings.Contains(f.Values[0], " "):
				p.add(d.File, f.Line, what+"'s `"+f.Key+"`", key, f.Values[0])
			default: // the tools of a list are uses of their own
				p.add(d.File, f.Line, what+"'s `"+f.Key+"`", key)
			}
		}
	}
}

func (p *phrasing) use(use setup.Use) {
	role, isSpoken := roleWords[use.Role]
	value := p.valueOf(use)
	if !use.Binding || !isSpoken || strings.HasPrefix(value, "{") || saidByHook[use.Name] {
		return
	}
	name := strings.TrimPrefix(use.Name, "CLAUDE_CODE_")
	p.add(use.File, use.Line, "`"+use.Name+"`", strings.ReplaceAll(name, ".", " "), before(value, ",", " "), role)
}

// valueOf is what follows a settings key on its line.
func (p *phrasing) valueOf(use setup.Use) string {
	lines := p.files[use.File].Lines
	if !use.Binding || use.Role != setup.Key || use.Line < 1 || use.Line > len(lines) {
		return ""
	}
	_, value, _ := strings.Cut(lines[use.Line-1], names.LastPart(use.Name)+`"`)
	return strings.TrimLeft(value, ": ")
}

func (p *phrasing) file(f setup.File) {
	switch {
	case path.Base(f.Name) == "CLAUDE.md":
		p.add(f.Name, 1, "your instructions", "CLAUDE.md")
	case path.Base(f.Name) == "hooks.json" && strings.Contains(strings.Join(f.Lines, ""), `"modules"`):
		p.add(f.Name, 1, "your mod", "mod")
	}
}
