package trigger

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/textfile"
	"reverify/internal/setup/jsontree"
)

// Command is a hook in exec form.
type Command struct {
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args"`
	Timeout int      `json:"timeout,omitempty"`
}

// withHook returns settings with hook in them, in place of any earlier one of ours. Every other byte stays as it was.
func withHook(file textfile.File, hook Command) (string, error) {
	if strings.TrimSpace(file.Raw) == "" {
		file.Raw = "{}\n"
	}
	text, removed, err := withoutHook(file.Raw)
	if err != nil || len(removed) == 1 && removed[0].Command == hook.Command && slices.Equal(removed[0].Args, hook.Args) {
		return file.Raw, err
	}
	document, _ := jsontree.Parse(text) // as withoutHook has just done
	root := document.Root
	events, groups := root.Get("hooks"), root.Get("hooks", "SessionStart")
	group, _ := json.Marshal(map[string][]Command{"hooks": {hook}}) // it holds only plain data
	// The deepest container that is there takes what a new one would hold.
	container, depth, added := groups, 2, "["+string(group)+"]"
	switch {
	case root.Kind != jsontree.Object:
		return "", errors.New("it is not a JSON object")
	case !events.Exists():
		container, depth, added = root, 0, `{"hooks":{"SessionStart":`+added+"}}"
	case events.Kind != jsontree.Object:
		return "", errors.New("hooks is not an object")
	case !groups.Exists():
		container, depth, added = events, 1, `{"SessionStart":`+added+"}"
	case groups.Kind != jsontree.Array:
		return "", errors.New("hooks.SessionStart is not a list")
	}
	unit := cmp.Or(strings.TrimPrefix(firstIndent().FindString(text[root.Start:]), "\n"), "  ")
	var indented bytes.Buffer
	err = json.Indent(&indented, []byte(added), strings.Repeat(unit, depth), unit)
	added = file.WithLineEnds(indented.String()[1 : indented.Len()-1])
	at := endBefore(container, container.End)
	if at != container.End-1 || container.Children != nil {
		added = strings.TrimRight(added, " \t\r\n") // the closing bracket stays where it stands
	}
	if container.Children != nil {
		added = "," + added
	}
	return text[:at] + added + text[at:], err
}

var firstIndent = lazy.Regexp(`\n[ \t]+`)

// endBefore returns where the container's last item before an offset ends, or else its opening bracket.
func endBefore(container jsontree.Node, offset int) int {
	end := container.Start + 1
	for _, item := range container.Children {
		if item.End <= offset {
			end = max(end, item.End)
		}
	}
	return end
}

// withoutHook returns settings without our hooks, and without the containers that held nothing else.
func withoutHook(text string) (left string, removed []Command, err error) {
	document, err := jsontree.Parse(text)
	root := document.Root
	events, groups := root.Get("hooks"), root.Get("hooks", "SessionStart")
	for _, group := range groups.Children {
		for _, handler := range group.Get("hooks").Children {
			var hook Command
			if json.Unmarshal([]byte(handler.JSON()), &hook) == nil && isOurs(hook) {
				left, removed, err = withoutHook(cut(text, root, events, groups, group, handler))
				return left, append(removed, hook), err
			}
		}
	}
	return text, nil, err
}

// cut takes a handler out with its comma, or else the largest part of the file that holds only that handler.
func cut(text string, root, events, groups, group, handler jsontree.Node) string {
	for _, level := range [][2]jsontree.Node{{group.Get("hooks"), handler}, {groups, group}, {events, groups}, {root, events}} {
		if container, item := level[0], level[1]; len(container.Children) > 1 {
			start, end := endBefore(container, item.Start), item.End
			if start == container.Start+1 {
				end += strings.IndexByte(text[end:], ',') + 1
			}
			return text[:start] + text[end:]
		}
	}
	return text[:root.Start+1] + strings.TrimLeft(text[events.End:], ", \t\r\n")
}
