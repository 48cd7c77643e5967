package setup

import (
	"cmp"
	"strings"

	"reverify/internal/base/scan"
)

// prose finds the names that Markdown or plain text mentions.
type prose struct {
	*reader
	at        place
	fence     string
	inComment bool
	// inSpan is set inside backticks. The other two are set on a line that speaks of that.
	inSpan, aboutClaude, aboutTools bool
}

func (r *reader) readProse(file string, lines []string, firstLine int) {
	p := prose{reader: r}
	r.readMentionedCalls(place{file, firstLine}, lines)
	for i, line := range lines {
		p.at = place{file, firstLine + i}
		trimmed := strings.TrimSpace(line)
		switch {
		case p.fence != "" && strings.HasPrefix(trimmed, p.fence) && strings.Trim(trimmed, "`~") == "":
			p.fence = ""
		case p.fence == "" && (p.inComment || strings.HasPrefix(trimmed, "<!--")):
			_, rest, isClosed := strings.Cut(line, "-->")
			p.inComment = !isClosed
			p.readLine(rest)
		case p.fence == "" && opensFence(trimmed):
			p.fence = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, "`~"))]
		default:
			p.readLine(line)
		}
	}
}

func namesClaude(text string) bool { return scan.Contains(text, "Claude", "claude") }

func opensFence(line string) bool {
	return strings.HasPrefix(line, "~~~") ||
		strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

func (p *prose) readLine(line string) {
	p.inSpan, p.aboutClaude = false, namesClaude(line)
	p.aboutTools = scan.Contains(line, "tool", "Tool", "工具")
	end := 0
	for w := range words(line) {
		if w.isRunningText() && !families.Has(w.text) {
			continue
		}
		ticks := strings.Count(line[end:len(w.before)], "`")
		if ticks > 0 && p.fence == "" {
			p.inSpan = p.inSpan != (ticks%2 == 1)
		}
		end = len(w.before) + len(w.text)
		if !p.readAnywhere(p.at, w, false) {
			if p.fence != "" {
				p.readExample(w)
			} else {
				p.readWord(w)
			}
		}
	}
}

// readAnywhere notes the names that their spelling or their key gives away, in prose and in code.
func (r *reader) readAnywhere(at place, w word, binding bool) bool {
	switch shape := shapeOf(w.text); {
	case shape == upperSnake:
		r.add(at, w.text, Variable, binding)
	case shape == serverTool:
		r.add(at, w.text, Tool, false)
	case strings.Contains(w.text, "claude-"):
		r.add(at, w.model(), Model, binding)
		return !w.isSlashCommand()
	case families.Has(w.text):
		name := cmp.Or(w.model(), strings.ToLower(w.text))
		r.add(at, name, Model, binding && shape == lower)
	case shape == capitalised && strings.HasSuffix(w.before, "Claude ") && w.model() != "":
		r.add(at, w.model(), Model, false)
	case shape != otherShape && w.isValueOf("subagent_type", "agentType", "agent_type"):
		r.add(at, w.text, Agent, false)
	default:
		return r.readJoinedModel(at, w)
	}
	return true
}

// readJoinedModel reads "Opus-equivalent", "Sonnet-4.5" and "Opus5.5".
func (r *reader) readJoinedModel(at place, w word) bool {
	end := strings.IndexFunc(w.text, func(c rune) bool { return c < 'A' })
	if end < 0 || !families.Has(w.text[:end]) {
		return false
	}
	r.add(at, cmp.Or(w.model(), strings.ToLower(w.text[:end])), Model, false)
	return true
}

// readExample reads a word in a code block. Most are about other programs, so only quoted names count.
func (p *prose) readExample(w word) {
	shape, quoted := shapeOf(w.text), w.between(`"'|(`)
	switch {
	case w.isSlashCommand() && len(w.before) < 12 && strings.Trim(w.before, " >") == "/":
		p.add(p.at, w.text, Command, false)
	case shape == pascalCase && quoted && !strings.HasSuffix(w.before, "("),
		shape == capitalised && w.isValueOf("matcher", "tool_name", "tools"):
		p.addToolOrEvent(w.text)
	case shape == camelCase && strings.HasPrefix(w.after, `":`):
		p.add(p.at, w.text, Key, false)
	case shape == snakeCase && strings.HasPrefix(w.text, "tool_"):
		p.addFields(p.at, w.text, false)
	}
}

func (p *prose) addToolOrEvent(name string) {
	p.add(p.at, name, Tool, false)
	p.add(p.at, name, HookEvent, false)
}

// addFields notes each part of tool_input.file_path.
func (r *reader) addFields(at place, path string, binding bool) {
	for field := range strings.SplitSeq(path, ".") {
		if shapeOf(field) == snakeCase {
			r.add(at, field, HookField, binding)
		}
	}
}

func (p *prose) readWord(w word) {
	shape := shapeOf(w.text)
	alone := p.inSpan && w.between("`")
	switch {
	case w.isFlag():
		// A flag of one word, or one after another program's name, is seldom Claude Code's.
		if (!p.inSpan || strings.HasSuffix(w.before, "`--")) && (p.aboutClaude || shape == kebabCase) {
			p.add(p.at, "--"+w.text, Flag, false)
		}
	case w.isSlashCommand():
		p.add(p.at, w.text, Command, false)
	case shape == pascalCase:
		p.addToolOrEvent(w.text)
	case shape == capitalised:
		p.readCapitalised(w)
	case shape == camelCase && !isFileName(w.text) && (p.inSpan || w.text != strings.ToLower(w.text)):
		p.add(p.at, w.text, Key, false)
	case shape == snakeCase:
		p.addFields(p.at, w.text, false)
	case shape != kebabCase && (shape != lower || !p.inSpan):
	case w.followedBy("skill", "command", "技能", "命令"):
		p.add(p.at, w.text, Command, false)
	case w.followedBy(agentNouns...):
		p.add(p.at, w.text, Agent, false)
	case alone && shape == kebabCase:
		p.add(p.at, w.text, Command, false)
		p.add(p.at, w.text, Agent, false)
	case shape == lower && (alone || w.between("`\":")):
		p.add(p.at, w.text, Key, false)
	}
}

var agentNouns = []string{"agent", "subagent", "sub-agent", "代理", "子代理", "智能体"}

// readCapitalised takes an everyday word such as Read or Stop for a name only where its setting says so.
func (p *prose) readCapitalised(w word) {
	switch {
	case w.followedBy("tool", "call", "工具", "调用") && !isDeterminer(w.text):
		p.add(p.at, w.text, Tool, false)
	case w.followedBy("hook", "event", "钩子", "事件") && !isDeterminer(w.text):
		p.add(p.at, w.text, HookEvent, false)
	case w.followedBy(agentNouns...) && !isDeterminer(w.text):
		p.add(p.at, w.text, Agent, false)
	case p.inSpan && w.between("`|"):
		p.addToolOrEvent(w.text)
		p.add(p.at, w.text, Agent, false)
	case p.inSpan && w.between("`\"("),
		p.aboutTools && isListed(w) && w.before != "" && !scan.HasSuffix(w.before, ". ", "- "):
		p.add(p.at, w.text, Tool, false)
	}
}

func isDeterminer(text string) bool {
	return strings.Contains(" The An This That These Those Each Every Any All No One Some Other Use Your ", " "+text+" ")
}

// isListed reports whether a word is in a list, as in "Read, Grep and Glob".
func isListed(w word) bool {
	return scan.HasPrefix(w.after, ", ", "、") || scan.HasSuffix(w.before, ", ", "、", " and ", " or ")
}

func isFileName(text string) bool {
	return isScript(text) || scan.HasSuffix(text, ".md", ".json", ".jsonl", ".yaml", ".yml", ".txt", ".exe", ".com")
}
