package inert

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/textfile"
	"reverify/internal/setup/jsontree"
)

// Plugin is the copy of a plugin's manifest and hooks, with an empty stand-in for each path that they name.
// It is only ever validated, never loaded. Plugins of one shape have equal Files.
type Plugin struct {
	Files map[string]string
	// Originals has each JSON file among them as the user wrote it, for its lines.
	Originals map[string]jsontree.Node
	dir       string
	paths     int
}

// Manifest is a plugin's manifest, relative to its folder.
const Manifest = ".claude-plugin/plugin.json"

const (
	hooksFile   = "hooks/hooks.json"
	emptyModule = "export function register() {}\n"
)

// choiceKeys take one of a few words that the build defines.
var choiceKeys = []string{"type", "shell", "onFailure", "transport"}

var (
	// pluginSyntax is what the build reads inside a text: a URL's scheme, and a reference to a variable.
	pluginSyntax = lazy.Regexp(`^(?:https?|wss?)://|\$\{[A-Za-z_.]{1,48}\}`)
	maskedRepeat = lazy.Regexp(`([xX1])(?:-[x1])+`)
	extension    = lazy.Regexp(`\.[a-z]{1,4}$`)
	variableName = lazy.Regexp(`^[A-Z_]{1,48}$`)
)

// CopyPlugin reads and copies the plugin in a folder.
func CopyPlugin(dir string) (Plugin, error) {
	p := Plugin{Files: map[string]string{}, Originals: map[string]jsontree.Node{}, dir: dir}
	if err := p.addJSON(Manifest, "."); err != nil {
		return p, err
	}
	if err := p.addJSON(hooksFile, path.Dir(hooksFile)); !errors.Is(err, fs.ErrNotExist) {
		return p, err
	}
	return p, nil
}

// addJSON copies a file whose paths are relative to the folder base.
func (p *Plugin) addJSON(name, base string) error {
	source, err := textfile.Read(filepath.Join(p.dir, name))
	if err != nil {
		return err
	}
	file, err := jsontree.Parse(source)
	if syntax, isSyntax := errors.AsType[jsontree.SyntaxError](err); isSyntax {
		p.Files[name], p.Originals[name] = "{", jsontree.Node{Line: syntax.Line}
		return nil
	} else if err != nil {
		return err
	}
	p.Files[name], p.Originals[name] = withFaults(p.value(file.Root, base), file), file.Root
	return nil
}

func (p *Plugin) value(n jsontree.Node, base string) jsontree.Node {
	if n.Kind == jsontree.String {
		n.Text = p.text(n, base)
	}
	if n.Key == "keywords" { // so that their number makes no plugin unlike another
		n.Children = slices.CompactFunc(slices.Clone(n.Children), func(a, b jsontree.Node) bool { return a.Kind == b.Kind })
	}
	return n.Map(func(child jsontree.Node) jsontree.Node {
		copied := p.value(child, base)
		if !keyName().MatchString(child.Key) && !variableName().MatchString(child.Key) {
			copied.Key = mask(child.Key)
		}
		return copied
	})
}

func (p *Plugin) text(n jsontree.Node, base string) string {
	switch {
	case slices.Contains(choiceKeys, n.Key) && plainWord().MatchString(n.Text):
		return n.Text
	case n.Key == "if":
		return Rule(n.Text)
	case n.Key == "description" && n.Text != "":
		return "x"
	case strings.HasPrefix(n.Text, "./") && filepath.IsLocal(n.Text):
		return p.addPath(n.Text, base)
	}
	copied, from := "", 0
	for _, kept := range pluginSyntax().FindAllStringIndex(n.Text, -1) {
		copied += mask(n.Text[from:kept[0]]) + n.Text[kept[0]:kept[1]]
		from = kept[1]
	}
	return maskedRepeat().ReplaceAllString(copied+mask(n.Text[from:]), "$1")
}

// addPath returns a path that leads to a file, a folder or nothing, as the original does.
func (p *Plugin) addPath(original, base string) string {
	p.paths++
	ending := extension().FindString(original)
	name := fmt.Sprintf("./path%d%s", p.paths, ending)
	info, err := os.Stat(filepath.Join(p.dir, base, original))
	switch file := path.Join(base, name); {
	case err != nil:
	case info.IsDir():
		p.Files[file+"/.keep"] = ""
	case ending == ".json":
		p.Files[file] = `{"hooks":{}}`
	case ending == ".md":
		p.Files[file] = "---\ndescription: x\n---\n"
	default:
		p.Files[file] = emptyModule
	}
	return name
}

// Doubtful reports whether an objection to a value may be one to its copy: the mask of a word that the build defines,
// or a stand-in for a file.
func Doubtful(original jsontree.Node) bool {
	isWord := original.Kind == jsontree.String && plainWord().MatchString(original.Text)
	return isWord && !slices.Contains(choiceKeys, original.Key) || strings.HasSuffix(original.Text, ".json") ||
		slices.ContainsFunc(original.Children, Doubtful)
}
