package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"reverify/internal/base/lazy"
)

// input stands for the script's standard input, once a variable holds it.
const input = "⟦<⟧"

// maxNesting bounds the parser's recursion, and maxValue what variables that repeat each other can grow to.
const (
	maxNesting = 20_000
	maxValue   = 1 << 16
)

// walker follows a script from its first line to its last.
type walker struct {
	commands []Command
	dir      string
	// values has the words of each variable. One that is given two values is unknown.
	values map[string][]string
}

func parse(text, dir string, getsInput bool) []Command {
	if strings.Count(text, "(")+strings.Count(text, "{") > maxNesting {
		return nil
	}
	w := walker{dir: dir, values: map[string][]string{}}
	// What stands before a syntax error runs.
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(text)) {
		if err != nil {
			break
		}
		w.walk(statement, getsInput)
	}
	return w.commands
}

func (w *walker) walk(node syntax.Node, getsInput bool) {
	syntax.Walk(node, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Stmt:
			if from := w.redirectedInput(n, getsInput); from != "" && n.Cmd != nil {
				w.walk(n.Cmd, from == input)
				return false
			}
		case *syntax.BinaryCmd:
			if n.Op == syntax.Pipe {
				w.walk(n.X, getsInput)
				w.walk(n.Y, w.output(n.X, getsInput) == input)
				return false
			}
		case *syntax.FuncDecl:
			w.apart([]*syntax.Stmt{n.Body}, getsInput && n.Name != nil && n.Name.Value == "main")
			return false
		case *syntax.Subshell:
			w.apart(n.Stmts, getsInput)
			return false
		case *syntax.CmdSubst:
			w.apart(n.Stmts, getsInput)
			return false
		case *syntax.Assign:
			w.assign(n, getsInput)
		case *syntax.CallExpr:
			w.call(n, getsInput)
		}
		return true
	})
}

// apart follows statements whose cd does not outlast them.
func (w *walker) apart(statements []*syntax.Stmt, getsInput bool) {
	dir := w.dir
	for _, statement := range statements {
		w.walk(statement, getsInput)
	}
	w.dir = dir
}

func (w *walker) call(call *syntax.CallExpr, getsInput bool) {
	command := Command{Words: w.words(call.Args, getsInput), Dir: w.dir, GetsInput: getsInput}
	switch last := len(command.Words) - 1; command.Program() {
	case "":
	case "cd", "pushd", "popd":
		if w.dir = command.Words[last].Text; last == 0 || command.Dir != "" {
			w.dir = Unknown
		}
	case "read":
		if getsInput {
			w.values[command.Words[last].Text] = []string{input}
		}
	default:
		w.commands = append(w.commands, command.Unwrapped()...)
	}
}

func (w *walker) assign(a *syntax.Assign, getsInput bool) {
	var value []string
	if a.Value != nil {
		value = []string{w.word(a.Value, getsInput).Text}
	}
	if a.Array != nil {
		for _, element := range a.Array.Elems {
			if element.Value != nil {
				value = append(value, w.word(element.Value, getsInput).Text)
			}
		}
	}
	if a.Name == nil || value == nil {
		return
	}
	switch old := w.values[a.Name.Value]; {
	case a.Append: // often under a condition
		value = append(slices.Clip(old), Unknown)
	case strings.Join(old, "") != "" && !slices.Equal(old, value):
		value = []string{Unknown}
	}
	w.values[a.Name.Value] = value
}

// redirectedInput returns what a statement is given in place of the input, or nothing.
func (w *walker) redirectedInput(statement *syntax.Stmt, getsInput bool) string {
	for _, redirect := range statement.Redirs {
		switch {
		case redirect.Hdoc != nil:
			return strings.TrimSpace(w.expand(redirect.Hdoc.Parts, true, getsInput, &Word{}))
		case redirect.Op == syntax.WordHdoc:
			return w.word(redirect.Word, getsInput).Text
		case redirect.Op == syntax.RdrIn && redirect.Word.Lit() == "/dev/stdin" && getsInput:
			return input
		case redirect.Op == syntax.RdrIn:
			return Unknown
		}
	}
	return ""
}

// output is what a statement prints, where it only hands on its input or a value.
func (w *walker) output(statement *syntax.Stmt, getsInput bool) string {
	if either, isBinary := statement.Cmd.(*syntax.BinaryCmd); isBinary && either.Op == syntax.OrStmt {
		return w.output(either.X, getsInput)
	}
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if statement.Cmd != nil && (!isCall || len(call.Args) == 0) {
		return Unknown
	}
	program, last := "cat", "cat" // as in $(</dev/stdin)
	if isCall {
		program, last = call.Args[0].Lit(), w.word(call.Args[len(call.Args)-1], getsInput).Text
	}
	isCopy := program == "cat" && slices.Contains([]string{"cat", "-", "/dev/stdin"}, last)
	switch from := w.redirectedInput(statement, getsInput); {
	case isCopy && from != "":
		return from
	case isCopy && getsInput, (program == "echo" || program == "printf") && last == input:
		return input
	}
	return Unknown
}

// words expands arguments, of which a variable alone can give several.
func (w *walker) words(arguments []*syntax.Word, getsInput bool) (words []Word) {
	for _, argument := range arguments {
		word := w.word(argument, getsInput)
		texts := strings.Split(word.Text, "\x00")
		if _, isBare := argument.Parts[0].(*syntax.ParamExp); isBare && len(argument.Parts) == 1 && len(texts) == 1 {
			texts = strings.Fields(word.Text)
		}
		for _, word.Text = range texts {
			words = append(words, word)
		}
	}
	return words
}

func (w *walker) word(from *syntax.Word, getsInput bool) Word {
	word := Word{Line: max(int(from.Pos().Line())-1, 0)}
	word.Text = w.expand(from.Parts, false, getsInput, &word)
	if first, isBare := from.Parts[0].(*syntax.Lit); isBare && (strings.HasPrefix(first.Value, "~/") || from.Lit() == "~") {
		word.Text = Home + word.Text[1:]
	}
	return word
}

var (
	escape       = lazy.Regexp(`(?s)\\(.)`)
	quotedEscape = lazy.Regexp("\\\\([$`\"\\\\])")
	// windowsFolder is a backslash that can only be meant to end a folder's name.
	windowsFolder = lazy.Regexp(`^[A-Za-z]:\\\w|\\\.claude\\\w|\.claude\\\w`)
)

// expand joins the parts of a word. The items of an array are parted by NUL.
func (w *walker) expand(parts []syntax.WordPart, isQuoted, getsInput bool, word *Word) string {
	var text strings.Builder
	for _, part := range parts {
		value := Unknown
		switch p := part.(type) {
		case *syntax.Lit:
			if isQuoted {
				value = quotedEscape().ReplaceAllString(p.Value, "$1")
			} else if value = escape().ReplaceAllString(p.Value, "$1"); windowsFolder().MatchString(p.Value) {
				value, word.LosesBackslashes = p.Value, true
			}
		case *syntax.SglQuoted:
			value = p.Value
		case *syntax.DblQuoted:
			value = w.expand(p.Parts, true, getsInput, word)
		case *syntax.ParamExp:
			value, word.Splits = w.variable(p), word.Splits || !isQuoted
		case *syntax.CmdSubst:
			if len(p.Stmts) == 1 {
				value = w.output(p.Stmts[0], getsInput)
			}
		}
		if text.WriteString(value); text.Len() > maxValue {
			return Unknown
		}
	}
	return text.String()
}

func (w *walker) variable(p *syntax.ParamExp) string {
	hasDefault := p.Exp != nil && (p.Exp.Op == syntax.DefaultUnsetOrNull || p.Exp.Op == syntax.DefaultUnset)
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Repl != nil || p.Exp != nil && !hasDefault {
		return Unknown
	}
	if value, isSet := w.values[p.Param.Value]; isSet {
		return strings.Join(value, "\x00")
	}
	// A default that is a word, such as a model, says what is used. One that is a folder only says where else to look.
	if hasDefault && p.Exp.Word != nil && p.Exp.Word.Lit() != "" && !strings.ContainsAny(p.Exp.Word.Lit(), "/.~") {
		return p.Exp.Word.Lit()
	}
	return Variable(p.Param.Value)
}
