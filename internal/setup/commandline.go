package setup

import (
	"strings"

	"reverify/internal/base/lazy"
)

// commandLine follows a command over its words and continued lines, to tell the flags of claude from those of git.
type commandLine struct {
	inClaude bool
	// inSubcommand is set after words such as "claude mcp add", whose flags --help does not list.
	inSubcommand bool
	// flag is the last flag, whose values may follow.
	flag string
}

func (c *commandLine) see(w word) {
	gap := strings.TrimRight(w.before[max(0, len(w.before)-4):], " ")
	switch {
	case w.text == "claude" || w.text == "claude.exe":
		isSubcommand := subcommand().MatchString(w.after[:min(len(w.after), 48)])
		if !hasAnySuffix(w.before, ".", "@", "-") && (isSubcommand || startsArguments(w.after)) {
			*c = commandLine{inClaude: true, inSubcommand: isSubcommand}
		}
	case hasAnySuffix(gap, "|", "&&", ";"):
		*c = commandLine{}
	case w.isFlag():
		c.flag = w.text
	case strings.HasSuffix(w.before, " -"), startsSentence(w):
		c.flag = ""
	}
}

var subcommand = lazy.Regexp(`^(?: [a-z][a-z-]+){1,2} --[a-z]`)

// startsSentence tells a prompt from a list of tools.
func startsSentence(w word) bool {
	return isUpper(w.text[0]) && len(w.after) > 1 && w.after[0] == ' ' && isLower(w.after[1]) &&
		!hasAnyPrefix(w.after, " mcp__")
}

// startsArguments tells the command claude from the word in a sentence or a path.
func startsArguments(after string) bool {
	next := after[:min(len(after), 24)]
	if !hasAnyPrefix(next, " ", `" `, `",`, `',`) {
		return false
	}
	return hasAnyPrefix(strings.TrimLeft(next, " ,["+next[:1]), "-", `"`, "'", "$", `\`, "`")
}

func (c *commandLine) endLine(line string) {
	if !hasAnySuffix(strings.TrimSpace(line), `\`, " `", "^", ",") {
		*c = commandLine{}
	}
}

// readCommandWord notes a word of a claude command, and reports whether it was a name.
func (r *reader) readCommandWord(at place, w word, c commandLine, binding bool) bool {
	binding = binding && !c.inSubcommand
	switch shape := shapeOf(w.text); {
	case !c.inClaude:
		return false
	case w.isFlag():
		r.add(at, "--"+w.text, Flag, binding)
		if binding {
			r.addArgument(at, w)
		}
	case w.isSlashCommand():
		r.add(at, w.text, Command, binding && hasAnySuffix(w.before, `"/`, `'/`))
	case strings.HasSuffix(strings.ToLower(c.flag), "tools") && shape.isTitle():
		r.add(at, w.text, Tool, binding)
	case w.isValueOf("--agent") && shape != otherShape && shape != upperSnake && !strings.HasPrefix(w.after, "/"):
		r.add(at, w.text, Agent, binding)
	default:
		return false
	}
	return true
}

var flagValue = lazy.Regexp(`^(?:["'],)?[ =]+["']?([^\s"'-][^\s"']*)`)

// addArgument notes a flag's value if it is a word or a file. Any other could be a secret, or a variable.
func (r *reader) addArgument(at place, flag word) {
	match := flagValue().FindStringSubmatch(flag.after[:min(len(flag.after), 300)])
	if match == nil {
		return
	}
	argument := Argument{Flag: "--" + flag.text, File: at.file, Line: at.line}
	switch value := strings.TrimRight(match[1], ";)"); {
	case strings.HasSuffix(value, ".md"):
		argument.IsFile = true
	case len(value) <= 20 && (isPlain(value) || shapeOf(value) == kebabCase):
		argument.Word = value
	default:
		return
	}
	r.Arguments = append(r.Arguments, argument)
}

// Argument is a value that a script gives to a flag of claude: a word, or a Markdown file.
type Argument struct {
	Flag, Word string
	IsFile     bool
	File       string
	Line       int
}
