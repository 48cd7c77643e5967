package setup

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/shell"
)

// Code is what a hook's code expects to be given, and how it answers.
type Code struct {
	// Reads has the variables that it reads and never sets.
	Reads []Use
	// Fields has what it reads of its input, such as tool_input.command.
	Fields []Use
	// ToolTests has the names that it compares the tool's name with.
	ToolTests []Use
	// Literals has each tool and field that it names anywhere.
	Literals []string
	// Refusals has where it exits with 1 although nothing went wrong, and MayBlock is set if it has another way to refuse.
	Refusals []Use
	MayBlock bool
}

func codeOf(parts []*script) (code Code) {
	for _, part := range parts {
		code.Reads, code.Fields = append(code.Reads, part.Reads...), append(code.Fields, part.Fields...)
		code.ToolTests, code.Literals = append(code.ToolTests, part.ToolTests...), append(code.Literals, part.Literals...)
		code.Refusals, code.MayBlock = append(code.Refusals, part.Refusals...), code.MayBlock || part.MayBlock
	}
	code.Reads = slices.DeleteFunc(code.Reads, func(use Use) bool {
		return slices.ContainsFunc(parts, func(part *script) bool { return part.loadsMore || part.sets[use.Name] })
	})
	return code
}

var (
	exitOne = lazy.Regexp(`\b[eE]xit(?:Code =)?[ (]+1\b`)
	// otherRefusal is exit code 2, one that is computed, or an answer in JSON.
	otherRefusal = lazy.Regexp(`\b[eE]xit(?:Code =)?[ (]+(?:2|[^\s\d;)}|&#])|[dD]ecision|\bcontinue["']?\s*[:=]`)
	// refusing and mishap tell, in the lines before an exit, why the code ends there.
	refusing = lazy.Regexp(`(?i)\b(?:blocked|denied|refus|forbidden|not allowed)`)
	mishap   = lazy.Regexp(`(?i)\b(?:except|catch|usage|trap)\b|command -v|which |not (?:found|installed)|required|` +
		`missing|(?:invalid|parse|decode|read) (?:json|input)|\bcd |-z |\$null -eq|isatty`)
)

// readBehaviour notes what code reads of its input, and how it refuses. s.at is its first line.
func (s *script) readBehaviour(text string, language shell.Language, commands []shell.Command) {
	for _, read := range fieldReads(text, language, commands) {
		s.Fields = append(s.Fields, place{s.at.file, s.at.line + read.line}.binding(read.path, HookField))
	}
	if before, main, hasMain := strings.Cut(text, "def main("); hasMain && strings.Contains(main, "exit(main())") {
		text = before + strings.NewReplacer("exit(main())", "", "return ", "exit ").Replace(main)
	}
	s.MayBlock = s.loadsMore || otherRefusal().MatchString(text)
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		near := lines[max(0, i-2) : i+1]
		if exitOne().MatchString(line) &&
			(slices.ContainsFunc(near, refusing().MatchString) || !slices.ContainsFunc(near, mishap().MatchString)) {
			s.Refusals = append(s.Refusals, Use{File: s.at.file, Line: s.at.line + i})
		}
	}
}
