package reports

import (
	"encoding/json"
	"strconv"
	"strings"
)

// Value is a claimed or found value. In JSON it is a number, a boolean, a string or a list of strings.
type Value struct {
	text   string
	isList bool
}

const itemSeparator = "\x1f"

// Scalar returns one value. Text that JSON would write back unchanged as a number or a boolean becomes one.
func Scalar(text string) Value { return Value{text: text} }

// List returns a list of values.
func List(items []string) Value { return Value{strings.Join(items, itemSeparator), true} }

func (v Value) String() string { return strings.ReplaceAll(v.text, itemSeparator, ", ") }

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.isList {
		return json.Marshal(strings.FieldsFunc(v.text, func(r rune) bool { return string(r) == itemSeparator }))
	}
	number, err := strconv.ParseFloat(v.text, 64)
	isNumber := err == nil && strconv.FormatFloat(number, 'f', -1, 64) == v.text && json.Valid([]byte(v.text))
	if isNumber || v.text == "true" || v.text == "false" {
		return []byte(v.text), nil
	}
	return json.Marshal(v.text)
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(data []byte) error {
	var items []string
	if json.Unmarshal(data, &items) == nil {
		*v = List(items)
		return nil
	}
	*v = Scalar(string(data))
	if strings.HasPrefix(v.text, `"`) {
		return json.Unmarshal(data, &v.text)
	}
	return nil
}
