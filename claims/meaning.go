package claims

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// quantity is a number with its unit, which may be empty.
type quantity struct {
	number float64
	unit   string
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
	hedges       = []string{"about", "approximately", "roughly", "around", "~", "$", "the", "a", "an"}
)

// leadingQuantity reads the quantity that t starts with, and how many tokens it takes; 0 if there is none.
func leadingQuantity(t tokens) (quantity, int) {
	at := 0
	word := func(offset int) string {
		if at+offset < len(t) {
			return t[at+offset].text
		}
		return ""
	}
	for slices.Contains(hedges, word(0)) {
		at++
	}
	var q quantity
	number, err := strconv.ParseFloat(strings.ReplaceAll(word(0), ",", ""), 64)
	switch ones, tens := slices.Index(numberWords, word(0)), slices.Index(tensWords, word(0)); {
	case err == nil && isDigitAt(word(0), 0):
		q.number = number
	case ones >= 0:
		q.number = float64(ones)
	case tens >= 0:
		q.number = float64(20 + 10*tens)
		if ones := slices.Index(numberWords[:10], word(2)); word(1) == "-" && ones > 0 {
			q.number, at = q.number+float64(ones), at+2
		}
	case at > 0 && strings.HasPrefix(t[at-1].text, "a") && len(t[at-1].text) <= 2 && len(word(0)) > 2 && unitOf(word(0)) != "":
		return quantity{1, unitOf(word(0))}, at + 1 // "an hour"
	default:
		return q, 0
	}
	at++
	if factor, found := multipliers[word(0)]; found {
		q.number, at = q.number*factor, at+1
	}
	if word(0) == "-" && unitOf(word(1)) != "" {
		at++
	}
	if q.unit = unitOf(word(0)); q.unit != "" {
		at++
	}
	return q, at
}

func unitOf(word string) string {
	if unit, found := units[word]; found || len(word) < 4 {
		return unit
	}
	return units[strings.TrimSuffix(word, "s")]
}

func (q quantity) equals(other quantity) bool {
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(a) }
	switch {
	case q.unit == "m" && other.unit == "" && near(q.number*1e6, other.number): // 1M is a million, 5m five minutes
		return true
	case other.unit == "m" && q.unit == "" && near(q.number, other.number*1e6):
		return true
	case q.unit == other.unit || q.unit == "" || other.unit == "":
		return near(q.number, other.number)
	}
	return milliseconds[q.unit] > 0 && near(q.number*milliseconds[q.unit], other.number*milliseconds[other.unit])
}

var switchWords = map[string]string{
	"true": "true", "on": "true", "enabled": "true", "yes": "true",
	"false": "false", "off": "false", "disabled": "false", "no": "false",
}

// sameValue compares by meaning: 8 is eight, and 5 minutes is five-minute.
func sameValue(claimed, found string) bool {
	a, b := withoutArticle(tokenize(claimed).withoutFinalStop()), withoutArticle(tokenize(found).withoutFinalStop())
	if len(a) == 0 || len(b) == 0 {
		return len(a) == len(b)
	}
	if state := switchWords[a.String()]; state != "" {
		return state == switchWords[b.String()]
	}
	if q, length := leadingQuantity(a); length == len(a) {
		// A bare number also matches that number of things: "200 lines".
		other, otherLength := leadingQuantity(b)
		return otherLength > 0 && q.equals(other) && (otherLength == len(b) || isNoun(b[otherLength:]))
	}
	if q, length := leadingQuantity(b); length == len(b) && q.unit == "" {
		other, otherLength := leadingQuantity(a)
		return otherLength > 0 && q.equals(other) && isNoun(a[otherLength:])
	}
	for len(a) > 0 && len(b) > 0 {
		qa, lengthA := leadingQuantity(a)
		qb, lengthB := leadingQuantity(b)
		switch {
		case lengthA > 0 && lengthB > 0 && qa.equals(qb):
			a, b = a[lengthA:], b[lengthB:]
		case a[0].text == b[0].text && lengthA+lengthB == 0:
			a, b = a[1:], b[1:]
		default:
			return false
		}
	}
	return len(a) == len(b)
}

func isNoun(t tokens) bool {
	if len(t) > 0 && t[0].text == "-" {
		t = t[1:]
	}
	return len(t) == 1 && isPlainWord(t[0].text)
}

func withoutArticle(t tokens) tokens {
	if len(t) > 1 && t[0].text == "the" {
		return t[1:]
	}
	return t
}

type valueType int

const (
	wordsType valueType = iota
	switchType
	numberType
)

// typeOf tells whether two values that differ contradict each other, or are just about different things.
func typeOf(value string) valueType {
	t := tokenize(value)
	if _, length := leadingQuantity(t); length > 0 {
		return numberType
	}
	if switchWords[t.String()] != "" {
		return switchType
	}
	return wordsType
}
