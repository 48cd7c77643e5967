package suite

import (
	"strconv"
	"strings"

	"reverify/internal/base/lazy"
)

// totalOf matches "3 passed" and "Passed: 3". What must follow keeps "3 failed attempts" from being a total.
func totalOf(word string) string {
	numberFirst, wordFirst := `(\d{1,9}) (?:tests? |cases? )?`+word, word+` *[:=] *(\d{1,9})`
	return `(?i)(?:^|[\s(])(?:` + numberFirst + `|` + wordFirst + `)\s*(?:$|[,;.|()=/]|in\b|\w+ *[:=])`
}

// markOf matches a case's verdict at the start of its line, in brackets, or at the end after dots or a colon.
func markOf(word, symbols string) string {
	return `^\W*(?:` + word + `\b|(?i:` + word + `)[:\]])|^[` + symbols + `]|\[ *` + word + ` *\]|(?:\.\.\.|:) *` + word + `$`
}

var (
	tapCase      = lazy.Regexp(`^(?:not ok\b|ok (?:\d|- ))`)
	tapPlan      = lazy.Regexp(`^1\.\.(\d{1,9})\b`)
	tapDirective = lazy.Regexp(`(?i) # *(?:skip|todo)`)

	passedTotal = lazy.Regexp(totalOf(`pass(?:ed|ing)?`))
	failedTotal = lazy.Regexp(totalOf(`fail(?:ed|ing|ures?)?`))

	passMark = lazy.Regexp(markOf(`PASS(?:ED)?`, "✓✔✅") + `|^ok\s|\.\.\. *ok$`)
	failMark = lazy.Regexp(markOf(`FAIL(?:ED|URE)?`, "✗✘✖❌"))
	doubt    = lazy.Regexp(`(?i)error\b|exception|traceback|` +
		`\b(?:fatal|cannot|failed|skip\w*|not (?:found|recognized)|(?:no|0) (?:tests?|cases?))\b`)
)

type count struct{ passed, failed int }

// reading is what a suite's lines say. A suite may say the same in several forms, so each is counted apart.
type reading struct {
	// cases has the forms that are known to be one line a case, marks the looser ones, and totals the suite's own sums.
	cases, marks, totals count
	skipped, planned     int
	bailedOut            bool
	// inDoubt is set by a line that speaks of an error, or of having nothing to run.
	inDoubt bool
}

// total takes the passes from the most exact form that was seen, and a failure from any.
func (r reading) total() count {
	failed := max(r.cases.failed, r.totals.failed)
	if failed == 0 {
		failed = r.marks.failed
	}
	for _, form := range []count{r.cases, r.totals} {
		if form != (count{}) {
			return count{form.passed, failed}
		}
	}
	return count{r.marks.passed, failed}
}

// read reports whether the line tells of a failure. An indented TAP line is a subtest, which its parent sums up.
func (r *reading) read(text string) (failed bool) {
	trimmed := strings.TrimLeft(text, " \t")
	starts := func(prefix string) bool { return strings.HasPrefix(trimmed, prefix) }
	isTAP := tapCase().MatchString(text)
	switch plan := tapPlan().FindStringSubmatch(text); {
	case starts("(skip)") || starts("[SKIP]") || isTAP && tapDirective().MatchString(text):
		r.skipped++
	case starts("[PASS]") || starts("(pass)") || isTAP && starts("ok"):
		r.cases.passed++
	case starts("[FAIL]") || starts("(fail)") || isTAP:
		r.cases.failed++
		return true
	case strings.HasPrefix(text, "Bail out!"):
		r.bailedOut = true
	case plan != nil:
		planned, _ := strconv.Atoi(plan[1])
		r.planned, r.inDoubt = r.planned+planned, r.inDoubt || planned == 0
	default:
		return r.readLoosely(trimmed)
	}
	return false
}

func (r *reading) readLoosely(text string) (failed bool) {
	passes, failures := passedTotal().FindStringSubmatch(text), failedTotal().FindStringSubmatch(text)
	// Marks come first, as a case's own words may hold a count. "FAIL: 0" is no mark.
	switch isFailureTotal := failures != nil && failures[2] != ""; {
	case !isFailureTotal && failMark().MatchString(text):
		r.marks.failed++
		return true
	case !isFailureTotal && passes == nil && passMark().MatchString(text):
		r.marks.passed++
	case passes != nil || failures != nil:
		r.totals = count{max(r.totals.passed, numberIn(passes)), max(r.totals.failed, numberIn(failures))}
		r.inDoubt = r.inDoubt || passes != nil && numberIn(passes) == 0
		return numberIn(failures) > 0
	default:
		r.inDoubt = r.inDoubt || doubt().MatchString(text)
	}
	return false
}

func numberIn(total []string) int {
	if total == nil {
		return 0
	}
	number, _ := strconv.Atoi(total[1] + total[2]) // one of them matched digits
	return number
}
