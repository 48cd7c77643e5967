package rehearsal

import (
	"cmp"
	"fmt"
	"slices"

	"reverify/internal/base/lazy"
	"reverify/internal/session"
	"reverify/internal/setup/jsontree"
)

// HookMark is what tells the stand-in of a hook, whose number is its index in the setup's hooks.
func HookMark(number int) string { return fmt.Sprint("reverify-hook-", number) }

var hookMark = lazy.Regexp(`reverify-hook-\d+`)

// HookMarkIn returns the first HookMark in a text, or nothing.
func HookMarkIn(text string) string { return hookMark().FindString(text) }

// standIn makes the copy of a hook tell when it fires, and nothing else. What is malformed stays so. A command is in
// exec form, and names a program that does not exist.
func standIn(hook jsontree.Node, number int) jsontree.Node {
	mark := HookMark(number)
	texts := map[string]string{
		"command": mark, "prompt": session.Marker(mark), "url": session.Stub + "/hook/" + mark, "server": "reverify", "tool": mark,
	}
	hook = hook.Map(func(n jsontree.Node) jsontree.Node {
		if slices.Contains([]string{"onFailure", "async", "asyncRewake", "shell", "args"}, n.Key) {
			return jsontree.Node{}
		} else if n.Kind == jsontree.String && n.Text != "" {
			n.Text = cmp.Or(texts[n.Key], n.Text)
		}
		return n
	})
	if hook.Get("command").Exists() {
		hook = hook.With(jsontree.Node{Key: "args", Kind: jsontree.Array})
	}
	return anew(hook)
}
