package markdown

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
)

var (
	titleAttribute = lazy.Regexp(`\b(?:title|label)=(?:"([^"]*)"|'([^']*)')`)
	htmlTags       = strings.Fields(`a b blockquote br code details div em h1 h2 h3 h4 h5 h6 hr i iframe img kbd li ol p
		script small span strong style sub summary sup svg table tbody td th thead tr u ul video`)
	unreadTags = []string{"script", "style", "svg"}
	voidTags   = []string{"br", "hr", "img"}
)

// maxTagLines bounds the search for the end of a tag, or of an HTML heading.
const maxTagLines = 100

func tagName(tag string) string {
	name := strings.TrimPrefix(strings.TrimPrefix(tag, "<"), "/")
	if end := strings.IndexAny(name, " />\n"); end >= 0 {
		name = name[:end]
	}
	return name
}

// isMarkup tells components and HTML from placeholders such as <name> and <PATH>.
func isMarkup(name string) bool {
	isComponent := len(name) > 1 && name[0] >= 'A' && name[0] <= 'Z' && name != strings.ToUpper(name)
	return isComponent || slices.Contains(htmlTags, name)
}

// tagLine returns what stands for a line that starts with a tag, and blanks the further lines of that tag.
func (f *flattener) tagLine(content string, indent int) string {
	name := tagName(content)
	if !isMarkup(name) || name == "code" {
		return content
	}
	tag, rest, complete := f.wholeTag(content)
	if !complete {
		return content
	}
	closing := "</" + name + ">"
	switch {
	case strings.HasPrefix(tag, "</"):
		f.close(name)
		return rest
	case strings.HasSuffix(tag, "/>") || slices.Contains(voidTags, name):
		return rest
	case slices.Contains(unreadTags, name):
		f.joinUntil(rest, closing, 10*maxTagLines)
		return ""
	case len(name) == 2 && name[0] == 'h':
		title, _, _ := strings.Cut(f.joinUntil(rest, closing, maxTagLines), closing)
		return strings.Repeat("#", int(name[1]-'0')) + " " + title
	case strings.Contains(rest, closing):
		return strings.Replace(rest, closing, "", 1)
	}
	f.components = append(f.components, component{name, indent, -1})
	if title := f.title(name, tag); title != "" && rest == "" {
		return title
	}
	return rest
}

// wholeTag joins the lines of a tag. A ">" inside quotes or braces does not end it.
func (f *flattener) wholeTag(content string) (tag, rest string, complete bool) {
	var quote byte
	braces, scanned := 0, 0
	for last := f.at; ; last++ {
		for ; scanned < len(content); scanned++ {
			switch c := content[scanned]; {
			case quote != 0:
				if c == quote {
					quote = 0
				}
			case c == '"':
				quote = c
			case c == '{':
				braces++
			case c == '}':
				braces--
			case c == '>' && braces <= 0:
				clear(f.lines[f.at+1 : last+1])
				return content[:scanned+1], strings.TrimSpace(content[scanned+1:]), true
			}
		}
		if last+1 >= min(len(f.lines), f.at+maxTagLines) {
			return "", "", false
		}
		content += " " + strings.TrimSpace(f.lines[last+1])
	}
}

// joinUntil returns the lines up to closing and blanks them; if it is not near, it takes none.
func (f *flattener) joinUntil(first, closing string, limit int) string {
	if strings.Contains(first, closing) {
		return first
	}
	next := f.lines[f.at+1 : min(len(f.lines), f.at+limit)]
	end := slices.IndexFunc(next, func(line string) bool { return strings.Contains(line, closing) })
	joined := strings.TrimSpace(first + " " + strings.Join(next[:end+1], " "))
	clear(next[:end+1])
	return joined
}

func (f *flattener) close(name string) {
	for i := len(f.components) - 1; i >= max(len(f.components)-maxNesting, 0); i-- {
		if f.components[i].name == name {
			f.components = f.components[:i]
			return
		}
	}
}

// title returns a component's title as the plain dialect writes it. It must not run into the body on the next line,
// so it is a quoted heading, which is one line long and reads as a paragraph.
func (f *flattener) title(name, tag string) string {
	if name == "Steps" {
		f.steps = 0
	}
	match := titleAttribute().FindStringSubmatch(tag)
	if match == nil {
		return ""
	}
	title := strings.TrimSpace(match[1] + match[2])
	switch name {
	case "Update":
		return "## " + title
	case "Step":
		f.steps++
		title = fmt.Sprintf("**%d. %s**", f.steps, title)
	}
	return "> ###### " + title
}
