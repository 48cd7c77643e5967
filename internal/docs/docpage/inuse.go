package docpage

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

var (
	// workingWords say that a name does its job, or how it is given.
	workingWords = english.NewWordSet(`set sets unset use used uses read reads pass run runs take takes accept accepts
		apply applies control controls override overrides require requires required optional experimental default defaults
		enable enables disable disables turn turns write writes affects works available add adds keep keeps honors
		equivalent same lets makes fires returns`)
	// givingWords are what is done to a name's value. One that nothing sets or checks can still be in use.
	givingWords = english.NewWordSet("set write writes validate need override")
	// productWords tie a change to the product as a whole, and not to something that happens in a session.
	productWords   = english.NewWordSet("V now current future yet soon")
	selfWords      = english.NewWordSet("it its " + strings.ReplaceAll(english.KindsOfName, "|", " "))
	conditionWords = english.NewWordSet("if when whenever unless while where until once whether after before even")
	bareNegations  = english.NewWordSet("not no never t nothing")
	settingWords   = english.NewWordSet("even if when you it is s still set present .")
	// requirement is a version from which something works, wherever it stands in a clause.
	requirement = lazy.Regexp(`(?i)(?:^since|requires?|needs?|\b(?:added|introduced|new|available|supported) ` +
		`\w+(?: of)?) ` + versionWords + `|\d(?:\+| or later| and later| or newer)`)
)

// leavesInUse reports whether a clause has a form that live entries have. They speak in the simple present, or date an
// arrival or an earlier behaviour, and what they say of the name itself is that it works.
func leavesInUse(clause string, subject english.Subject) bool {
	for _, remark := range english.Remarks(clause) {
		isOnAnother := strings.HasSuffix(remark.Before, "`") || strings.Contains(remark.Before, ",")
		if !isOnAnother && retires(remark.Text, subject) {
			return false
		}
		clause = strings.Replace(clause, " ("+remark.Text+")", "", 1)
	}
	if !english.Has(clause, english.Future) && !strings.HasPrefix(clause, "Only ") {
		clause = english.Current(clause)
	}
	clause, _ = english.Cut(clause, " so ")
	if main, condition := english.Cut(clause, " even ", " if ", " when "); onlySaysSet(condition) {
		clause = main
	}
	isRequirement := requirement().MatchString(clause) && !strings.HasPrefix(clause, "Not ")
	for i, part := range english.Split(clause, ", ", ": ", " because ", " and ", " but ") {
		switch {
		case english.HasWord(part.Text, conditionWords):
			// A condition bounds a clause, but "when" can also date a removal.
			return isRequirement || !english.Has(firstWord(part.Text), english.Ending) ||
				!slices.ContainsFunc(english.Grammar(part.Text), isVersion)
		case i == 0 && english.OpensInPast(part.Text), !works(part.Text, subject, i == 0):
			return false
		case !isRequirement && changesStanding(leadingDate().ReplaceAllString(part.Text+" ", "")):
			return false
		}
	}
	return true
}

// onlySaysSet is true of "even if you set it", which is no condition: a name that is not set does nothing anyway.
func onlySaysSet(words string) bool { return english.HasOnly(words, settingWords) }

// changesStanding reports whether a clause tells of a change that may be the name's. The past tense alone does not,
// as in "the session that was reset", and nor does a change to an amount.
func changesStanding(text string) bool {
	main, _ := english.Cut(text, " that ", " whose ", " which ")
	if !english.TellsOfChange(main) || english.HasAmount(main) {
		return false
	}
	return pointsToSelf(main) || english.HasWord(main, productWords) || english.Has(main, english.Future) ||
		speaksOfRemoval(main) || selfWords[strings.ToLower(firstWord(main))] || strings.Contains(main, " its ")
}

// fewWords is how many a clause can have and still say no more than how the name stands.
const fewWords = 3

// works reports whether a clause says nothing of the name itself, or says that it works, or where it does not.
func works(text string, subject english.Subject, opens bool) bool {
	for _, cue := range english.Cues(text, refusals) {
		if cue.Hedge == english.Ending || cue.Start == 0 || bareNegations[strings.ToLower(text[cue.Start:cue.End])] {
			return !deniesSubject(text, cue, subject, opens)
		}
	}
	lead, _, _ := strings.Cut(text, " this")
	isAside := slices.Contains([]string{"of", "for", "in", "with", "without"}, lead[strings.LastIndexByte(lead, ' ')+1:])
	isAbout := pointsToSelf(text) && !isAside || strings.HasPrefix(text, "It ")
	saysWhatItIs := strings.HasPrefix(text, "This ") && strings.Contains(text, " is ")
	return !isAbout || len(content(text, subject)) > fewWords && !saysWhatItIs || english.HasWord(text, workingWords)
}

// deniesSubject reports whether a cue applies to the name itself, everywhere. One with an object of its own only bounds
// what the name does: "doesn't change the kettle".
func deniesSubject(text string, cue english.Cue, subject english.Subject, opens bool) bool {
	before, after := text[:cue.Start], text[cue.End:]
	said := content(after, subject)
	isBounded := isNarrowed(after) || strings.HasPrefix(after, " all ")
	if isBounded || cue.Hedge == english.Negation && slices.Contains(said, english.CodeWord) {
		return false
	}
	isImplied := len(content(before, subject)) == 0 && !strings.Contains(before, "Claude Code") &&
		(opens || english.HasWord(before, selfWords))
	isSubject := isImplied || pointsToSelf(before) || strings.HasPrefix(before, "Its value ")
	isObject := pointsToSelf(after) || strings.HasSuffix(after, " it")
	switch {
	case cue.Hedge == english.Ending:
		isActive := strings.HasPrefix(strings.ToLower(text[cue.Start:]), "ignores ") // it ignores something else
		return isSubject && !isActive || isObject
	case isObject:
		return len(content(text, subject)) <= fewWords+1 && !english.HasWord(after, givingWords)
	case before == "": // "No guideline" is a noun phrase
		return isSubject && len(said) == 0 && after != ""
	}
	return isSubject && len(said) <= 1 && !scan.Contains(after, " the ", " to ")
}

// isNarrowed reports whether the words after a cue go on to say where it holds, other than from which version.
func isNarrowed(after string) bool {
	return slices.ContainsFunc(english.Grammar(after), func(word english.Token) bool {
		rest := after[word.Start:]
		return english.OpensWithCondition(rest) && !leadingDate().MatchString(rest+" ") && len(content(rest, "")) > 0
	})
}

// pointsToSelf reports whether text has "this variable" or the like.
func pointsToSelf(text string) bool {
	_, after, found := strings.Cut(english.Grammar(text).String()+" ", "this ")
	noun := firstWord(strings.TrimPrefix(after, "environment "))
	return found && (after == "" || noun == "one" || english.KindWords[noun])
}

// content returns the words of text that neither link nor stand for the subject.
func content(text string, subject english.Subject) []string {
	var words []string
	for _, word := range english.Grammar(text) {
		if !linkWords[word.Text] && !useWords[word.Text] && !subject.Is(text[word.Start:word.End]) {
			words = append(words, word.Text)
		}
	}
	return words
}
