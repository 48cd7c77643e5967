package english

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Quantity is a number with its unit, which may be empty.
type Quantity struct {
	Number float64
	Unit   string
}

var (
	numberWords = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve
		thirteen fourteen fifteen sixteen seventeen eighteen nineteen`)
	tensWords   = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	multipliers = map[string]float64{"hundred": 100, "thousand": 1e3, "k": 1e3, "万": 1e4, "million": 1e6, "billion": 1e9}
	units       = map[string]string{
		"ms": "ms", "millisecond": "ms", "s": "s", "sec": "s", "second": "s", "m": "m", "min": "min", "minute": "min",
		"h": "h", "hr": "h", "hour": "h", "d": "d", "day": "d", "week": "w", "%": "%", "percent": "%",
		"byte": "b", "kb": "kb", "kib": "kib", "mb": "mb", "mib": "mib", "gb": "gb", "gib": "gib",
	}
	milliseconds = map[string]float64{"ms": 1, "s": 1e3, "m": 6e4, "min": 6e4, "h": 36e5, "d": 864e5, "w": 6048e5}
	fillers      = []string{"about", "approximately", "roughly", "around", "~", "$", "the", "a", "an"}
)

// LeadingQuantity reads the quantity that t starts with, and how many tokens it takes; 0 if there is none.
func LeadingQuantity(t Tokens) (Quantity, int) {
	at := 0
	word := func(offset int) string {
		if at+offset < len(t) {
			return t[at+offset].Text
		}
		return ""
	}
	for slices.Contains(fillers, word(0)) {
		at++
	}
	var q Quantity
	number, err := strconv.ParseFloat(strings.ReplaceAll(word(0), ",", ""), 64)
	switch ones, tens := slices.Index(numberWords, word(0)), slices.Index(tensWords, word(0)); {
	case err == nil && IsDigitAt(word(0), 0):
		q.Number = number
	case ones >= 0:
		q.Number = float64(ones)
	case tens >= 0:
		q.Number = float64(20 + 10*tens)
		if ones := slices.Index(numberWords[:10], word(2)); word(1) == "-" && ones > 0 {
			q.Number, at = q.Number+float64(ones), at+2
		}
	case at > 0 && (word(-1) == "a" || word(-1) == "an") && len(word(0)) > 2 && UnitOf(word(0)) != "":
		return Quantity{1, UnitOf(word(0))}, at + 1 // "an hour"
	default:
		return q, 0
	}
	at++
	if factor, found := multipliers[word(0)]; found {
		q.Number, at = q.Number*factor, at+1
	}
	if word(0) == "-" && UnitOf(word(1)) != "" {
		at++
	}
	if q.Unit = UnitOf(word(0)); q.Unit != "" {
		at++
	}
	return q, at
}

// UnitOf returns the unit that a word spells, or nothing.
func UnitOf(word string) string {
	if unit, found := units[word]; found || len(word) < 4 {
		return unit
	}
	return units[strings.TrimSuffix(word, "s")]
}

// Equals lets a number with no unit match that number of anything.
func (q Quantity) Equals(other Quantity) bool {
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(a) }
	switch {
	// 1M is a million, and 5m five minutes.
	case q.Unit == "m" && other.Unit == "" && near(q.Number*1e6, other.Number):
		return true
	case other.Unit == "m" && q.Unit == "" && near(q.Number, other.Number*1e6):
		return true
	case q.Unit == other.Unit || q.Unit == "" || other.Unit == "":
		return near(q.Number, other.Number)
	}
	return milliseconds[q.Unit] > 0 && near(q.Number*milliseconds[q.Unit], other.Number*milliseconds[other.Unit])
}

var switchWords = map[string]string{
	"true": "true", "on": "true", "enabled": "true", "yes": "true", "included": "true",
	"false": "false", "off": "false", "disabled": "false", "no": "false", "excluded": "false",
}

// SameValue compares by meaning: 8 is eight, and 5 minutes is five-minute.
func SameValue(claimed, found string) bool {
	a, b := withoutArticle(Tokenize(claimed).WithoutFinalStop()), withoutArticle(Tokenize(found).WithoutFinalStop())
	if len(a) == 0 || len(b) == 0 {
		return len(a) == len(b)
	}
	if state := switchWords[a.String()]; state != "" {
		return state == switchWords[b.String()]
	}
	if q, length := LeadingQuantity(a); length == len(a) {
		// A bare number also matches that number of things: "200 lines".
		other, otherLength := LeadingQuantity(b)
		return otherLength > 0 && q.Equals(other) && (otherLength == len(b) || IsNoun(b[otherLength:]))
	}
	if q, length := LeadingQuantity(b); length == len(b) && q.Unit == "" {
		other, otherLength := LeadingQuantity(a)
		return otherLength > 0 && q.Equals(other) && IsNoun(a[otherLength:])
	}
	for len(a) > 0 && len(b) > 0 {
		qa, lengthA := LeadingQuantity(a)
		qb, lengthB := LeadingQuantity(b)
		switch {
		case lengthA > 0 && lengthB > 0 && qa.Equals(qb):
			a, b = a[lengthA:], b[lengthB:]
		case a[0].Text == b[0].Text && lengthA+lengthB == 0:
			a, b = a[1:], b[1:]
		default:
			return false
		}
	}
	return len(a) == len(b)
}

// IsNoun reports whether t is one plain word, which can say what a number counts.
func IsNoun(t Tokens) bool {
	if len(t) > 0 && t[0].Text == "-" {
		t = t[1:]
	}
	return len(t) == 1 && IsPlainWord(t[0].Text)
}

func withoutArticle(t Tokens) Tokens {
	if len(t) > 1 && t[0].Text == "the" {
		return t[1:]
	}
	return t
}

// ValueType is the sort of thing that a value is.
type ValueType int

// The types of value.
const (
	Words ValueType = iota
	Switch
	Number
)

// TypeOf tells whether two values that differ contradict each other, or are just about different things.
func TypeOf(value string) ValueType {
	t := Tokenize(value)
	if _, length := LeadingQuantity(t); length > 0 {
		return Number
	}
	if switchWords[t.String()] != "" {
		return Switch
	}
	return Words
}

// IsDuration reports whether unit measures time.
func IsDuration(unit string) bool { return milliseconds[unit] > 0 }
