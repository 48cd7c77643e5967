package secret

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"reverify/internal/base/lazy"
)

// Gate is what all quoted text passes. Its zero value knows no value of the user's, and still blanks by shape.
type Gate struct {
	// known has the longest first, as one can hold another.
	known   []string
	onlyOwn bool
}

// maxKnown keeps a file of made-up tokens from slowing every report. Those past it are still blanked by shape.
const maxKnown = 2000

var longHex = lazy.Regexp(`^[\da-fA-F]{32,}$`)

// Learn notes the secrets in a text of the user's.
func (g *Gate) Learn(text string) {
	values := inAddresses(text)
	for s := range spans(text, false) {
		// Elsewhere a long number in hex is a hash, but among the user's own words it can be a key.
		if value := text[s.start:s.end]; s.isSure || longHex().MatchString(value) {
			values = append(values, value)
		}
	}
	for _, value := range values {
		at, isKnown := slices.BinarySearchFunc(g.known, value, func(a, b string) int {
			return cmp.Or(len(b)-len(a), strings.Compare(a, b))
		})
		if !isKnown && len(g.known) < maxKnown && isCredential(value, true) {
			g.known = slices.Insert(g.known, at, strings.Clone(value))
		}
	}
}

// inAddresses returns the passwords and tokens that addresses carry.
func inAddresses(text string) (values []string) {
	if strings.Contains(text, "://") {
		for _, match := range credentials().FindAllStringSubmatch(text, -1) {
			values = append(values, match[1]+match[2]+match[3])
		}
	}
	return values
}

// OnlyOwn returns a gate for text that is stored to be compared later. It changes nothing but the user's own secrets.
func (g Gate) OnlyOwn() Gate { return Gate{known: g.known, onlyOwn: true} }

// Text returns text without secrets, and without the control characters that a terminal would obey.
func (g Gate) Text(text string) string {
	for _, value := range g.known {
		text = strings.ReplaceAll(text, value, Blank)
	}
	if g.onlyOwn {
		return text
	}
	if strings.Contains(text, "://") {
		text = credentials().ReplaceAllStringFunc(text, func(found string) string {
			if strings.HasPrefix(found, "://") {
				return "://" + Blank + "@"
			}
			return found[:strings.IndexByte(found, '=')+1] + Blank
		})
	}
	return strings.Map(harmless, blankSpans(text, true))
}

func harmless(c rune) rune {
	if unicode.IsControl(c) && c != '\n' && c != '\r' && c != '\t' || unicode.Is(unicode.Bidi_Control, c) {
		return unicode.ReplacementChar
	}
	return c
}

// Pass sends every exported string of a value through the gate, in place, so that a new field cannot be forgotten.
func Pass[T any](g Gate, value *T) { g.pass(reflect.ValueOf(value)) }

func (g Gate) pass(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if passed := g.Text(v.String()); passed != v.String() {
			v.SetString(passed)
		}
	case reflect.Pointer:
		g.pass(v.Elem())
	case reflect.Struct:
		if opaque, isJSON := v.Addr().Interface().(jsonValue); isJSON && v.NumField() > 0 && !v.Field(0).CanSet() {
			g.passJSON(opaque)
		}
		for _, field := range v.Fields() {
			if field.CanSet() {
				g.pass(field)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			g.pass(v.Index(i))
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			v.SetMapIndex(key, g.passCopy(v.MapIndex(key)))
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(g.passCopy(v.Elem()))
		}
	default:
	}
}

func (g Gate) passCopy(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	g.pass(copied)
	return copied
}

// jsonValue is a type whose content shows only in its JSON.
type jsonValue interface {
	json.Marshaler
	json.Unmarshaler
}

func (g Gate) passJSON(value jsonValue) {
	var before, after any
	data, _ := value.MarshalJSON() // what has no JSON is never printed
	if json.Unmarshal(data, &before) != nil || json.Unmarshal(data, &after) != nil {
		return
	}
	if Pass(g, &after); !reflect.DeepEqual(before, after) {
		data, _ = json.Marshal(after)
		_ = value.UnmarshalJSON(data) // it has the shape that the value gave
	}
}
