package extract

import (
	"bytes"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// script is a parsed module, indexed by what a template's placeholders can name.
// Names are resolved by scope, so the minifier's choice of them does not matter.
type script struct {
	build   *Build
	payload *payload

	literals   []js.IExpr
	values     map[*js.Var]js.IExpr
	reassigned map[*js.Var]bool
	parameters map[*js.Var]parameter
	firstCalls map[*js.Var]*js.CallExpr
	imports    map[string]imported
	exports    map[string]string
	topLevel   js.VarArray
}

type parameter struct {
	function *js.Var
	position int
}

type imported struct{ module, name string }

func (b *Build) parseSource(p *payload, source []byte) (*script, error) {
	tree, err := js.Parse(parse.NewInputBytes(source), js.Options{})
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return nil, layoutError("a module is not JavaScript (%s); the file may be half replaced", cause)
	}
	s := &script{
		build: b, payload: p, topLevel: tree.Declared,
		values: map[*js.Var]js.IExpr{}, reassigned: map[*js.Var]bool{},
		parameters: map[*js.Var]parameter{}, firstCalls: map[*js.Var]*js.CallExpr{},
		imports: map[string]imported{}, exports: map[string]string{},
	}
	js.Walk(s, tree)
	return s, nil
}

// Enter indexes one node; it makes script a js.IVisitor.
func (s *script) Enter(node js.INode) js.IVisitor {
	switch n := node.(type) {
	case *js.TemplateExpr:
		s.literals = append(s.literals, n)
	case *js.LiteralExpr:
		s.literals = append(s.literals, n)
	case *js.BindingElement:
		if v, ok := n.Binding.(*js.Var); ok && n.Default != nil {
			s.assign(v, n.Default)
		}
	case *js.BinaryExpr:
		if v, ok := n.X.(*js.Var); ok && (n.Op == js.EqToken || n.Op == js.AddEqToken) {
			s.assign(v, n.Y)
		}
	case *js.FuncDecl:
		for position, element := range n.Params.List {
			if v, ok := element.Binding.(*js.Var); ok && n.Name != nil {
				s.parameters[declared(v)] = parameter{declared(n.Name), position}
			}
		}
	case *js.CallExpr:
		if v, ok := n.X.(*js.Var); ok && s.firstCalls[declared(v)] == nil {
			s.firstCalls[declared(v)] = n
		}
	case *js.ImportStmt:
		for _, alias := range n.List {
			s.imports[string(alias.Binding)] = imported{string(bytes.Trim(n.Module, `"'`)), aliased(alias)}
		}
	case *js.ExportStmt:
		for _, alias := range n.List {
			s.exports[string(alias.Binding)] = aliased(alias)
		}
	}
	return s
}

// Exit completes js.IVisitor.
func (*script) Exit(js.INode) {}

func (s *script) assign(v *js.Var, value js.IExpr) {
	v = declared(v)
	s.reassigned[v] = s.values[v] != nil
	s.values[v] = value
}

func aliased(alias js.Alias) string {
	if alias.Name != nil {
		return string(alias.Name)
	}
	return string(alias.Binding)
}

func declared(v *js.Var) *js.Var {
	for v.Link != nil {
		v = v.Link
	}
	return v
}

func (s *script) literalsStarting(marker string) []js.IExpr {
	var found []js.IExpr
	for _, literal := range s.literals {
		var source []byte
		switch n := literal.(type) {
		case *js.LiteralExpr:
			source = n.Data
		case *js.TemplateExpr:
			source = n.Tail
			if len(n.List) > 0 {
				source = n.List[0].Value
			}
		}
		if len(source) > 1 && bytes.HasPrefix(source[1:], []byte(marker)) {
			found = append(found, literal)
		}
	}
	return found
}

// valueOf returns the one value that v has, and the script to read it in. A
// parameter has the argument of its function's first call.
func (s *script) valueOf(v *js.Var) (*script, js.IExpr) {
	v = declared(v)
	if p, isParameter := s.parameters[v]; isParameter {
		if call := s.firstCalls[p.function]; call != nil && p.position < len(call.Args.List) {
			return s, call.Args.List[p.position].Value
		}
	}
	if value := s.values[v]; value != nil && !s.reassigned[v] {
		return s, value
	}
	return s, nil
}

// importedValue follows an import to the constant that the other module exports.
func (s *script) importedValue(v *js.Var) (*script, js.IExpr, error) {
	from, isImport := s.imports[string(v.Name())]
	if !isImport || declared(v).Decl != js.NoDecl {
		return s, nil, nil
	}
	m, found := s.build.moduleNamed(s.payload, from.module)
	if !found {
		return s, nil, layoutError("the text imports %s, which is missing", from.module)
	}
	source, err := s.build.read(m.contents)
	if err != nil {
		return s, nil, err
	}
	if constant := soleLiteral(source, from.name); constant != nil {
		return s, constant, nil
	}
	other, err := s.build.parseSource(s.payload, source)
	if err != nil {
		return s, nil, err
	}
	for _, candidate := range other.topLevel {
		if string(candidate.Data) == other.exports[from.name] {
			_, value := other.valueOf(candidate)
			return other, value, nil
		}
	}
	return s, nil, nil
}

// soleLiteral spares parsing a large module for one constant. It answers only if name is
// exported as itself and assigned once in the whole module, to a string or a number.
func soleLiteral(source []byte, name string) js.IExpr {
	_, rest, _ := bytes.Cut(source, []byte("var "+name+"="))
	if rest == nil {
		_, rest, _ = bytes.Cut(source, []byte(","+name+"="))
	}
	if rest == nil || bytes.Count(source, []byte(name+"=")) != 1 ||
		bytes.Contains(source, []byte(" as "+name)) || bytes.Contains(source, []byte(name+"+=")) {
		return nil
	}
	lexer := js.NewLexer(parse.NewInputString(string(rest[:min(len(rest), 1024)])))
	kind, data := lexer.Next()
	next, _ := lexer.Next()
	if (kind == js.StringToken || js.IsNumeric(kind)) && (next == js.CommaToken || next == js.SemicolonToken) {
		return &js.LiteralExpr{TokenType: kind, Data: data}
	}
	return nil
}
