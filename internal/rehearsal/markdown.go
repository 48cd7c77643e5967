package rehearsal

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/jsontree"
)

// Field is a top-level key of front matter. Values has what the copy passes on of its value, so it holds no secret.
type Field struct {
	Key    string
	Line   int
	Values []string
	// IsBlank is set if nothing follows the key, and HasDashes if its value has what ends front matter.
	IsBlank, HasDashes bool
}

// FrontMatter is what a Markdown file asks for.
type FrontMatter []Field

// Get returns the last field with that key, which has no Line if there is none.
func (f FrontMatter) Get(key string) Field {
	for _, field := range slices.Backward(f) {
		if field.Key == key {
			return field
		}
	}
	return Field{}
}

// Value returns a key's values as one text.
func (f FrontMatter) Value(key string) string { return strings.Join(f.Get(key).Values, ",") }

var (
	// opening is more lenient than any build, so that a file which only looks like a definition is copied as one.
	opening = lazy.Regexp(`\A(\s*---+[ \t]*\r?\n)|\A((?:.*\n){1,3}---\r?\n)(?:name|description):`)
	closing = lazy.Regexp(`(?m)^---[ \t]*\r?$`)
	// entryStart leaves a key that is followed by its colon, which no shell takes for a program.
	entryStart = lazy.Regexp(`(?m)^["']?([\w-]+)["']?:`)
	comment    = lazy.Regexp(`(?m)\s#.*$`)
	// isolates asks for a repository or a machine that the copy lacks.
	isolates   = lazy.Regexp(`^isolation:\s*["']?(?:worktree|remote)\b`)
	leadingTab = lazy.Regexp(`(?m)^\t+`)

	listedTool = lazy.Regexp(`[\pL*][^\s,()\[\]"']*(?:\([^)\n]*\)?)?`)
	listedName = lazy.Regexp(`[\pL\pN][^\s,\[\]"']*`)
	listedPath = lazy.Regexp(`(?:\{[^{}\n]*\}|[\pL\pN*./\\])(?: *(?:\{[^{}\n]*\}|\[[^\]\n]*\]|[^\s,"'\]#]))*`)
	wholeValue = lazy.Regexp(`-?[\pL\pN](?:[^"'#\r\n]*[^\s"'#])?`)
	plainValue = lazy.Regexp(`^\s*["']?(?:true|false|yes|no|\d{1,9})["']?\s*$`)

	// defuse takes from text that is passed on what would run a skill's command or import a file.
	defuse = strings.NewReplacer("`", "%", "!", "%", "@", "%")
)

// passed has, for each key whose value is known to be inert, the parts of a value and what is passed on of each.
func (j *JSON) passed(key string) (parts func() *regexp.Regexp, pass func(string) string) {
	switch key {
	case "tools", "disallowedTools", "allowed-tools", "disallowed-tools":
		return listedTool, func(rule string) string { return defuse.Replace(Blanked(Words{}.Rule(rule))) }
	case "paths":
		return listedPath, func(pattern string) string { return defuse.Replace(j.of.Words.mask(pattern)) }
	case "skills":
		return listedName, Name
	case "name", "agent":
		return wholeValue, Name
	case "model":
		return wholeValue, Model
	case "effort", "permissionMode", "color", "memory", "maxTurns", "background", "context", "shell", "isolation":
		return wholeValue, Word
	}
	return nil, nil
}

// copyMarkdown changes the front matter in place, and puts the text that body returns for the rest.
// The description begins with mark, by which the file is known in the build's lists.
func (j *JSON) copyMarkdown(raw, mark string, body func(text string, line int) string) (string, FrontMatter) {
	before := opening().FindStringSubmatch(raw)
	if before == nil {
		return body(raw, 1), nil
	}
	start := len(before[1] + before[2])
	end, rest := len(raw), len(raw)
	if at := closing().FindStringIndex(raw[start:]); at != nil {
		end, rest = start+at[0], min(start+at[1]+1, len(raw))
	}
	lineAt := func(offset int) int { return 1 + strings.Count(raw[:offset], "\n") }
	var asks FrontMatter
	copied, keys := "", entryStart().FindAllStringSubmatchIndex(raw[start:end], -1)
	for _, at := range slices.Backward(keys) {
		field, head, value := Field{Key: raw[start+at[2] : start+at[3]]}, raw[start+at[0]:start+at[1]], raw[start+at[1]:end]
		if end = start + at[0]; !keyName().MatchString(field.Key) || isolates().MatchString(head+value) {
			copied = mask(head+value) + copied
			continue
		}
		field.Line, field.IsBlank, field.HasDashes = lineAt(end), strings.TrimSpace(value) == "", strings.Contains(value, "---")
		copied = head + field.copy(value, mark, j) + copied
		asks = append(asks, field)
	}
	slices.Reverse(asks)
	fence := closing().FindString(raw[start:rest])
	return mask(raw[:end]) + copied + fence + "\n" + body(raw[rest:], lineAt(rest)), asks
}

func (e *Field) copy(value, mark string, nested *JSON) string {
	parts, pass := nested.passed(e.Key)
	switch {
	case e.Key == "hooks" || e.Key == "mcpServers":
		return e.copyNested(value, nested)
	case e.Key == "description":
		if strings.ContainsAny(mask(value), "xX1") {
			e.Values = []string{"x"}
		}
		return marked(mask(value), mark)
	case parts == nil && plainValue().MatchString(comment().ReplaceAllString(value, "")):
		parts, pass = wholeValue, Word
	case parts == nil:
		return mask(value)
	}
	value = comment().ReplaceAllString(value, " #")
	copied, from := "", 0
	for _, at := range parts().FindAllStringIndex(value, -1) {
		original := value[at[0]:at[1]]
		part := pass(original)
		if e.Key == "name" && part != original {
			part = marked(part, mark) // or two masked names could be one
		}
		copied, from = copied+mask(value[from:at[0]])+part, at[1]
		e.Values = append(e.Values, part)
	}
	return copied + mask(value[from:])
}

func marked(masked, mark string) string {
	at := strings.IndexAny(masked, "xX1")
	if at < 0 {
		return masked
	}
	return masked[:at] + mark + masked[at+1:]
}

// copyNested copies hooks or servers as it does those of a JSON file. What does not parse by itself loses its keys too,
// so that no reading of it has a command.
func (e *Field) copyNested(value string, nested *JSON) string {
	var parsed map[string]any
	if e.HasDashes || yaml.Unmarshal([]byte("k:"+leadingTab().ReplaceAllStringFunc(value,
		func(tabs string) string { return strings.Repeat("  ", len(tabs)) })), &parsed) != nil {
		return mask(value)
	}
	data, _ := json.Marshal(parsed["k"]) // what JSON cannot hold is masked below
	document, _ := jsontree.Parse(string(data))
	if len(document.Root.Children) == 0 {
		return mask(value)
	}
	lineEnd := value[len(strings.TrimRight(value, "\r\n")):]
	return fmt.Sprint(lineEnd, "  ", defuse.Replace(nested.value(document.Root, schema{}, e.Key).JSON()), lineEnd)
}
