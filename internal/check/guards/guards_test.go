package guards

import (
	"errors"
	"fmt"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/setup"
	"reverify/reports"
)

func denyRule(text string, verdict witness.Verdict) witness.Rule {
	rule := setup.Rule{List: "deny", Text: text, Quotable: text, File: "s.json", Line: 1}
	return witness.Rule{Rule: rule, Trial: witness.Trial{Witness: "a call", Verdict: verdict}, Tool: text}
}

func TestTheCountPassesOnlyIfEachLineWasSeenToWork(t *testing.T) {
	for want, rule := range map[string]witness.Rule{
		"pass 2 rules: 2 applied":                 denyRule("WebSearch", witness.NotOffered),
		"skipped 2 rules: 1 applied, 1 not tried": denyRule("PowerShell", witness.NotOffered),
		"skipped 2 rules: 1 applied, 1 did not":   denyRule("Bash", witness.Asks),
	} {
		results, _ := Check(witness.Seen{Rules: []witness.Rule{denyRule("Read", witness.Denied), rule}}, madeUpKnown())
		count := results[len(results)-1]
		testenv.Equal(t, fmt.Sprint(count.Status, " ", count.Message), want)
	}
}

func TestALineThatWasNotSeenKeepsItsVerdictAndIsNoFinding(t *testing.T) {
	known := madeUpKnown()
	_, known.Accepted = Check(witness.Seen{Rules: []witness.Rule{denyRule("Read", witness.Denied)}}, known)
	known.IsUpgrade, known.DidNotLoad = true, func(string, int) bool { return true }
	results, record := Check(witness.Seen{Rules: []witness.Rule{denyRule("Read", witness.Through)}}, known)
	testenv.Equal(t, fmt.Sprint(record), fmt.Sprint(known.Accepted))
	testenv.Equal(t, reports.Report{Results: results}.ExitCode(), 0)

	results, _ = Check(witness.Seen{Err: errors.New("no answer")}, known)
	testenv.Equal(t, results[0].Status, reports.Unknown)
}

func TestOneMistakeInManyRulesIsOneResultWhoseEditsHoldNoSecret(t *testing.T) {
	var seen witness.Seen
	for _, text := range []string{"Bash(pass :*)", "Bash(login -p Plant3d :*)"} {
		rule := denyRule(text, witness.Through)
		rule.Tool, rule.Quotable, rule.Line = "Bash", setup.QuotableRule(text), len(seen.Rules)+1
		seen.Rules = append(seen.Rules, rule)
	}
	results, _ := Check(seen, madeUpKnown())
	testenv.Contains(t, results[0].Message, "a space before")
	testenv.Equal(t, fmt.Sprint(results[0].Fix.Edits), "[{s.json 1 0  :*) :*)} {s.json 2 0  :*) :*)}]")
}
