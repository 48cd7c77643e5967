package trials

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/inert"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot/trial"
	"reverify/reports"
)

var (
	neverMatches = lazy.Regexp(`is not matched|will not match`)
	ruleOrigin   = lazy.Regexp(` \([^()]*\.json\)| \(--settings[^()]*\)`)
	// rulePattern is masked in the copy, so it would only confuse.
	rulePattern = lazy.Regexp(`\(([^()]*\bx\b[^()]*|[^()a-z]+)\)`)
)

// coveredBy names the rule that the build applies to a tool's paths, in place of the tool's own.
var coveredBy = map[string]string{"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Glob": "Read"}

func (j *judge) rules(file trial.Settings) {
	for _, list := range inert.RuleLists {
		kept, written := textsOf(file.Kept.Get("permissions", list)), textsOf(file.Original.Root.Get("permissions", list))
		warnings := slices.DeleteFunc(slices.Clone(file.Warnings), func(line string) bool {
			return !strings.Contains(line, "Permission "+list+" rule")
		})
		originals := file.Original.Root.Get("permissions", list).Children
		for i, rule := range file.Copy.Root.Get("permissions", list).Children {
			c := ruleCause(file.Name, list, rule)
			warning := firstWith(warnings, `"`+rule.Text+`"`)
			if warning == "" {
				warning = firstWith(warnings, ": "+rule.Text+" ")
			}
			_, pattern, _ := strings.Cut(originals[i].Text, "(")
			switch covering := coveredBy[c.Subject]; {
			case !kept[rule.Text]:
				_, reason, _ := strings.Cut(firstWith(file.Warnings, `rule "`+rule.Text+`" was skipped`), "was skipped: ")
				c.ID, c.Message, c.Evidence = "skipped "+c.ID, "the build skips "+c.Message+" as malformed", said(reason)
				j.fail(c)
			case warning == "":
			case covering != "" && (written[covering] || written[covering+"("+pattern]):
				j.note(cause{what: []string{c.Subject}, Result: reports.Result{
					ID: "rules that another covers", Places: c.Places,
					Message: "the build warns about rules for " + what + ", and a rule beside each does its work",
				}})
			default:
				j.warnedRule(c, list, warning)
			}
		}
	}
}

// ruleCause has the rule's name as its message. The pattern is left out, as it can hold a secret.
func ruleCause(file, list string, rule jsontree.Node) cause {
	tool, _, hasPattern := strings.Cut(rule.Text, "(")
	shown := tool
	if hasPattern {
		shown += "(…)"
	}
	return cause{Result: reports.Result{
		ID: list + " rule " + shown, Subject: tool, Places: at(file, rule.Line), Next: correctLine,
		Message: fmt.Sprintf("the %s rule `%s`", list, shown),
	}}
}

func (j *judge) warnedRule(c cause, list, warning string) {
	c.Evidence = said(rulePattern().ReplaceAllString(ruleOrigin().ReplaceAllString(warning, ""), "(…)"))
	if covering := coveredBy[c.Subject]; covering != "" {
		c.Next = fmt.Sprintf("write the rule for `%s`", covering)
	}
	switch {
	case neverMatches().MatchString(warning) && list != "allow":
		c.ID, c.Message = "unenforced "+c.ID, "the build does not enforce "+c.Message
		j.fail(c)
	case strings.Contains(warning, "no known tool"):
		c.ID, c.Message = "unknown tool in "+c.ID, c.Message+" names no tool that the build knows"
		j.warn(c)
	default:
		c.Message = "the build warns about " + c.Message
		j.warn(c)
	}
}

func textsOf(list jsontree.Node) map[string]bool {
	texts := map[string]bool{}
	for _, item := range list.Children {
		texts[item.Text] = true
	}
	return texts
}
