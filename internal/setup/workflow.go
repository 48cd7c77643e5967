package setup

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"reverify/internal/base/lazy"
	"reverify/internal/secret"
	"reverify/internal/shell"
)

var (
	claudeAction = lazy.Regexp(`(?i)/claude-code(?:-base)?-action(?:/base-action)?@`)
	expression   = lazy.Regexp(`\$\{\{.*?\}\}`)
	quotedOrRule = lazy.Regexp(`"[^"]*"|'[^']*'|\([^()"]*\)`)
	commentLine  = lazy.Regexp(`(?m)^\s*#.*$`)
)

// readWorkflow notes what the steps of a GitHub workflow or action give to Claude Code.
func (r *reader) readWorkflow(file *File, text string) {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil {
		file.Err = errors.New("it is not valid YAML")
		return
	}
	lines := strings.Split(text, "\n")
	for _, line := range lines {
		file.Lines = append(file.Lines, secret.Line(line))
	}
	for _, root := range document.Content {
		r.readSteps(file.Name, lines, fromYAML(root, 1))
	}
}

func (r *reader) readSteps(file string, lines []string, n node) {
	if run := n.Get("run"); run.Text != "" {
		language := shell.Command{Words: []shell.Word{{Text: n.Get("shell").Text}}}.Language()
		r.readStepCode(file, lines, run, run.Text, cmp.Or(language, shell.POSIX))
	}
	if uses := n.Get("uses"); claudeAction().MatchString(uses.Text) {
		args := cmp.Or(n.Get("with", "claude_args").Line, uses.Line)
		flags := strings.ReplaceAll(commentLine().ReplaceAllString(n.Get("with", "claude_args").Text, ""), "\n", " ")
		// The action splits its arguments itself, and takes a rule's brackets as they are.
		flags = quotedOrRule().ReplaceAllStringFunc(flags, func(part string) string {
			if part[0] == '(' {
				return `"` + part + `"`
			}
			return part
		})
		first := len(r.Calls)
		r.readStepCode(file, lines, node{Line: args}, "claude -p "+flags, shell.POSIX)
		for i := range r.Calls[first:] {
			r.Calls[first+i].Partial = true // the action adds flags of its own
		}
		for _, input := range n.Get("with").Children {
			switch at := (place{file, input.Line}); input.Key {
			case "model", "anthropic_model", "fallback_model":
				r.add(at, modelName(input.Text), Model, true)
			case "allowed_tools", "disallowed_tools":
				r.readTools(at, input.Text, true)
			}
		}
	}
	if n.Key == "ANTHROPIC_MODEL" || n.Key == "CLAUDE_CODE_SUBAGENT_MODEL" {
		r.add(place{file, n.Line}, modelName(n.Text), Model, true)
	}
	for _, child := range n.Children {
		r.readSteps(file, lines, child)
	}
}

// readStepCode finds each word's line again, as YAML folds lines.
func (r *reader) readStepCode(file string, lines []string, key node, code string, language shell.Language) {
	commands := shell.Read(expression().ReplaceAllString(code, shell.Unknown), language)
	line := min(key.Line, len(lines)) - 1
	end := min(len(lines), line+strings.Count(code, "\n")+strings.Count(code, " --")+2)
	for _, command := range commands {
		for i, word := range command.Words {
			isThere := func(text string) bool { return !isComment(text) && strings.Contains(text, word.Text) }
			if i == 0 || strings.HasPrefix(word.Text, "--") {
				line = max(line, min(key.Line+word.Line, end)-1)
				line += max(slices.IndexFunc(lines[line:end], isThere), 0)
			}
			command.Words[i].Line = line
		}
	}
	r.readCalls(place{file, 1}, commands, true)
}
