package trigger

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"reverify/internal/command/followup"
	"reverify/internal/state/lastrun"
	"reverify/internal/state/round"
	"reverify/reports"
)

// remindAfter is when something that still cannot be checked is told again. A finding is told once.
const remindAfter = 7 * 24 * time.Hour

// Outcome is what a review has to tell.
type Outcome struct {
	// Before and After stand around the first topic that is news.
	Before, After string
	// Topics come worst first.
	Topics []Topic
	// Incomplete is set when a later review of the same build may find more.
	Incomplete bool
}

// Topic is one thing that needs the user.
type Topic struct {
	Key, Text string
	// Unchecked is set for what could not be checked.
	Unchecked bool
}

// Failure is the outcome of a review that could not be done.
func Failure(why string) Outcome {
	return Outcome{Topics: []Topic{{Key: why, Text: why, Unchecked: true}}, Incomplete: true}
}

// OutcomeOf leaves out what nearly every release brings: lagging version lines, notes that are not out yet, and
// what is for reading. Those wait in the report.
func OutcomeOf(report reports.Report) Outcome {
	var outcome Outcome
	for _, result := range followup.WorstFirst(followup.Open(lastrun.Run{Report: report})) {
		outcome.Topics = append(outcome.Topics, topicOf(result))
	}
	outcome.Incomplete = slices.ContainsFunc(report.Results, func(r reports.Result) bool {
		return r.Status == reports.Unknown
	})
	outcome.Before = "Claude Code " + cmp.Or(report.Version, "(version unknown)")
	if (lastrun.Run{Report: report}).IsDowngrade() {
		outcome.Before += ", a downgrade from " + report.Baseline
	}
	outcome.Before += ": "
	return outcome
}

func topicOf(r reports.Result) Topic {
	// A change that went further is news; a message that only names a newer build is not.
	key := fmt.Sprint(round.Key(r), r.Status, r.Got, r.Release)
	sum := sha256.Sum256([]byte(key))
	return Topic{Key: fmt.Sprintf("%x", sum[:8]), Text: followup.InOneLine(r), Unchecked: r.Status == reports.Unknown}
}

// news returns the message for the topics that the user has not heard of, or nothing.
func (t Trigger) news(s state, outcome Outcome) string {
	topics := slices.DeleteFunc(slices.Clone(outcome.Topics), func(topic Topic) bool {
		when, told := s.Told[topic.Key]
		return told && (!topic.Unchecked || t.Now.Sub(when) < remindAfter)
	})
	if len(topics) == 0 || t.Unattended {
		return ""
	}
	text := topics[0].Text
	if len(topics) > 1 {
		text += fmt.Sprintf(", and %d more", len(topics)-1)
	}
	return outcome.Before + text + outcome.After
}

func (t Trigger) markTold(s *state, outcome Outcome) {
	for _, topic := range outcome.Topics {
		s.Told[topic.Key] = t.Now
	}
}
