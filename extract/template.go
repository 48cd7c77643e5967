package extract

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"reverify/internal/base/lazy"
)

// maxRenderSteps and maxRendered stop constants that refer to each other.
const (
	maxRenderSteps = 2000
	maxRendered    = 4 << 20
)

// renderer writes out a template as a default setup sees it: every switch off or unset.
type renderer struct {
	text        Text
	steps, size int
	err         error
}

func (s *script) render(literal js.IExpr) (Text, error) {
	var r renderer
	r.write(s, literal)
	return r.text, r.err
}

func (r *renderer) proceed() bool {
	if r.steps++; r.err == nil && (r.steps > maxRenderSteps || r.size > maxRendered) {
		r.err = layoutError("the template is too large or refers to itself")
	}
	return r.err == nil
}

func (r *renderer) write(s *script, expr js.IExpr) {
	if !r.proceed() {
		return
	}
	switch n := expr.(type) {
	case *js.TemplateExpr:
		for _, part := range n.List {
			r.writeEscaped(part.Value[1 : len(part.Value)-len("${")])
			r.write(s, part.Expr)
		}
		r.writeEscaped(bytes.TrimSuffix(n.Tail[1:], []byte("`")))
	case *js.LiteralExpr:
		r.writeLiteral(n)
	case *js.GroupExpr:
		r.write(s, n.X)
	case *js.CondExpr:
		taken, other := n.Y, n.X
		if r.isOn(s, n.Cond) {
			taken, other = other, taken
		}
		r.write(s, taken)
		r.noteBranch(s, other)
	case *js.Var:
		owner, value := s.valueOf(n)
		if value == nil {
			owner, value, r.err = s.importedValue(n)
		}
		r.write(owner, value)
	default:
		r.text.add(RunTimeValue, true)
	}
}

func (r *renderer) writeLiteral(n *js.LiteralExpr) {
	if n.TokenType == js.StringToken {
		r.writeEscaped(n.Data[1 : len(n.Data)-1])
	} else if number, err := strconv.ParseFloat(string(n.Data), 64); err == nil {
		r.text.add(strconv.FormatFloat(number, 'f', -1, 64), false) // the minifier writes 1000 as 1e3
	} else {
		r.text.add(RunTimeValue, true)
	}
}

func (r *renderer) writeEscaped(source []byte) {
	r.size += len(source)
	r.text.add(unescape(source), false)
}

// noteBranch keeps the wording for other setups, so that a later build's pieces are not taken for new.
func (r *renderer) noteBranch(s *script, branch js.IExpr) {
	shown := r.text
	r.text = Text{}
	r.write(s, branch)
	for _, part := range r.text.Parts {
		if !part.Unread {
			shown.Unplaced = append(shown.Unplaced, part.Text)
		}
	}
	shown.Unplaced = append(shown.Unplaced, r.text.Unplaced...)
	r.text = shown
}

// isOn evaluates a condition. Calls and properties read the setup, so they are unset.
func (r *renderer) isOn(s *script, expr js.IExpr) bool {
	if !r.proceed() {
		return false
	}
	switch n := expr.(type) {
	case *js.GroupExpr:
		return r.isOn(s, n.X)
	case *js.UnaryExpr:
		return n.Op == js.NotToken && !r.isOn(s, n.X)
	case *js.LiteralExpr:
		return n.TokenType == js.TrueToken || n.TokenType == js.StringToken && len(n.Data) > 2 ||
			js.IsNumeric(n.TokenType) && string(n.Data) != "0"
	case *js.Var:
		return r.isOn(s.valueOf(n))
	case *js.BinaryExpr:
		left, right := r.isOn(s, n.X), r.isOn(s, n.Y)
		switch n.Op {
		case js.OrToken, js.NullishToken:
			return left || right
		case js.AndToken:
			return left && right
		case js.EqEqEqToken, js.EqEqToken:
			return left == right
		case js.NotEqEqToken, js.NotEqToken:
			return left != right
		}
	}
	return false
}

// escape takes \uFFFF in runs, as two of them can be one character.
var escape = lazy.Regexp(`(?s)\\(?:u[[:xdigit:]]{4}(?:\\u[[:xdigit:]]{4})*|u\{[[:xdigit:]]+\}|x[[:xdigit:]]{2}|.)`)

var escapesBeyondJSON = strings.NewReplacer(`\v`, "\v", `\0`, "\x00", "\\\n", "", `\`, "")

// unescape decodes the escapes of a JavaScript string whose source is Latin-1.
func unescape(source []byte) string {
	return escape().ReplaceAllStringFunc(piece{}.decode(source), func(escaped string) (text string) {
		if json.Unmarshal([]byte(`"`+escaped+`"`), &text) == nil {
			return text
		}
		if code, err := strconv.ParseUint(strings.Trim(escaped[2:], "{}"), 16, 21); err == nil {
			return string(rune(code))
		}
		return escapesBeyondJSON.Replace(escaped)
	})
}
