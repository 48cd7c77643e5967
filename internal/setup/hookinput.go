package setup

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
	"reverify/internal/shell"
)

// fieldRead is a path into a hook's input, such as tool_input.command, at a line counted from 0.
type fieldRead struct {
	path string
	line int
}

// fieldReads returns what code reads of the hook's input. It follows that input from where it comes in, so that a
// field of any other JSON is never taken for one.
func fieldReads(text string, language shell.Language, commands []shell.Command) (reads []fieldRead) {
	if language != shell.POSIX {
		return holderReads(text, 0)
	}
	for _, command := range commands {
		if _, code := command.Script(); command.GetsInput && code.Text != "" {
			reads = append(reads, holderReads(code.Text, code.Line)...)
		} else if command.GetsInput && command.Program() == "jq" {
			reads = append(reads, filterReads(command.Words[1:])...)
		}
	}
	return reads
}

var (
	// plainOptions change only what jq prints.
	plainOptions = lazy.Regexp(`^(?:-[rcejM]+|--raw-output|--compact-output|--exit-status)$`)
	// contextChange is where a filter stops reading from the top.
	contextChange = lazy.Regexp(`\||\b(?:map|any|all|with_entries|\w+_by|reduce|foreach)\b`)
	filterText    = lazy.Regexp(`"(?:[^"\\]|\\.)*"`)
	filterPath    = lazy.Regexp(`(?:^|[\s(\[,:/=])((?:\.[A-Za-z_]\w*\??)+)`)
)

func filterReads(args []shell.Word) (reads []fieldRead) {
	args = slices.DeleteFunc(slices.Clone(args), func(arg shell.Word) bool { return plainOptions().MatchString(arg.Text) })
	if len(args) != 1 {
		return nil // it has a file, or its input is not one value
	}
	filter := filterText().ReplaceAllStringFunc(args[0].Text, func(text string) string {
		if strings.Contains(text, `\(`) {
			return text[strings.Index(text, `\(`):]
		}
		return `""`
	})
	for _, match := range filterPath().FindAllStringSubmatch(contextChange().Split(filter, 2)[0], -1) {
		reads = append(reads, fieldRead{strings.ReplaceAll(match[1][1:], "?", ""), args[0].Line})
	}
	return reads
}

// The forms of Python, JavaScript and PowerShell.
var (
	standardInput = lazy.Regexp(`(?i)(?:sys|process|Bun|Deno)\.stdin|/dev/stdin|read_?stdin|readFileSync\(0|Console\]::In|\$input\s*\|`)
	parsesJSON    = lazy.Regexp(`(?i)json\.loads?\(|JSON\.parse\(|ConvertFrom-Json|stdin\.json\(`)
	parsedInput   = lazy.Regexp(`json\.load\(sys\.stdin\)|json\.loads\(sys\.stdin\.read\(\)\)`)
	given         = lazy.Regexp(`(?:^|[{()]|try:|=>)\s*(?:(?:const|let|var)\s+)?(\$?\w+|\{[^{}]*\})\s*(?::\s*[\w\[\], ]+)?\+?=([^=>].*)`)
	// rebound is a line that gives names another meaning, as parameters do.
	rebound  = lazy.Regexp(`^\s*(?:(?:async )?(?:def|function) (\w+)\(([^)]*)|for(?:each)? ?\(?(?:const )?(.*?) (?:in|of) )`)
	variable = lazy.Regexp(`(?:^|[^\w.$"'])(\$?[A-Za-z_]\w*)`)
	// access is one step into a value. A name before a bracket is a method.
	access = lazy.Regexp(`^(?:\.get\(\s*["'](\w+)["'](?:\s*,\s*(?:\{\}|[^()]*))?\)|(?:\?\.)?\[["'](\w+)["']\]|\??\.(\w+)(\()?)`)
	// handsOn is what may stand before the input as text, in a value that is still that input.
	handsOn = lazy.Regexp(`^\s*(?:(?:json\.loads|JSON\.parse|Buffer\.concat)\(|ConvertFrom-Json (?:-InputObject )?|\()*$`)
	member  = lazy.Regexp(`[{,]\s*(\w+)`)
	empty   = lazy.Regexp(`^\s*(?:(?:or|\|\||\?\?)\s*)?(?:@?\{\}|None|\$?null|""|''|)\s*\}?\s*$`)
)

// rawInput marks a variable that holds the input as text. Other holders have the path that they stand for.
const rawInput = "text"

// holderReads follows the input through variables, a statement at a time.
func holderReads(text string, firstLine int) (reads []fieldRead) {
	if !standardInput().MatchString(text) {
		return nil
	}
	holders := map[string]string{"_input_": ""}
	function := ""
	lines := strings.Split(strings.ReplaceAll(parsedInput().ReplaceAllString(text, "_input_"), ".push(", " += ("), "\n")
	for i, line := range lines {
		if isComment(line) || len(line) > maxCodeLine {
			continue
		}
		if match := rebound().FindStringSubmatch(line); match != nil {
			for _, name := range variable().FindAllStringSubmatch(match[2]+match[3], -1) {
				delete(holders, name[1])
			}
			function = cmp.Or(match[1], function)
		}
		// A chunk is of the stream that was named last.
		if delete(holders, "chunk"); strings.Contains(line, "chunk") &&
			slices.ContainsFunc(lines[max(0, i-2):i+1], standardInput().MatchString) {
			holders["chunk"] = rawInput
		}
		if value, isReturn := strings.CutPrefix(strings.TrimSpace(line), "return "); isReturn && function != "" {
			line = function + " = " + value // which a call of the function then stands for
		}
		for statement := range strings.SplitSeq(line, ";") {
			for _, path := range follow(statement, holders) {
				reads = append(reads, fieldRead{strings.TrimPrefix(path, "."), firstLine + i})
			}
		}
	}
	return reads
}

// maxCodeLine passes over bundled code, whose short names mean something else in each function.
const maxCodeLine = 1000

// follow returns the paths that a statement reads, and notes what its variable then holds.
func follow(statement string, holders map[string]string) (paths []string) {
	target, value := "", statement
	if match := given().FindStringSubmatch(statement); match != nil {
		target, value = match[1], match[2]
	}
	held, isHeld := rawInput, standardInput().MatchString(value)
	for _, span := range variable().FindAllStringSubmatchIndex(value, -1) {
		path, isHolder := holders[value[span[2]:span[3]]]
		if isHeld = isHeld || path == rawInput && handsOn().MatchString(value[:span[2]]); !isHolder || path == rawInput {
			continue
		}
		from, rest := path, strings.TrimPrefix(value[span[3]:], "()")
		for step := access().FindStringSubmatch(rest); step != nil && step[4] == ""; step = access().FindStringSubmatch(rest) {
			path, rest = path+"."+step[1]+step[2]+step[3], rest[len(step[0]):]
		}
		if strings.HasPrefix(strings.TrimSpace(rest), "= ") {
			holders[path] = path // a field of the code's own
		}
		isFallback := scan.HasSuffix(value[:span[2]], " or ", "|| ", "?? ")
		if _, isOwn := holders[path]; path != from && !isOwn && !isFallback && !strings.Contains(path, ".PSObject") {
			paths = append(paths, path)
		}
		if strings.TrimSpace(value[:span[2]]) == "" && empty().MatchString(rest) {
			held, isHeld = path, true
		}
	}
	if held == rawInput && parsesJSON().MatchString(value) {
		held = ""
	}
	switch {
	case isHeld && held != rawInput && strings.HasPrefix(target, "{"):
		for _, name := range member().FindAllStringSubmatch(target, -1) {
			paths, holders[name[1]] = append(paths, held+"."+name[1]), held+"."+name[1]
		}
	case isHeld:
		holders[target] = held
	case !empty().MatchString(value):
		delete(holders, target)
	}
	return paths
}
