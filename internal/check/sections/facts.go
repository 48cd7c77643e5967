package sections

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/release"
	"reverify/internal/base/sentence"
	"reverify/internal/manual"
)

// revision is how one entry changed.
type revision struct {
	name string
	// edits are as written, and before and after are what the whole entry states.
	edits         []edit
	before, after string
	// since is the release that the accepted docs covered.
	since string
}

// fact is an edit that changes what is true of a name.
type fact struct {
	edit
	// message says what changed, and release when, if the docs tell.
	message, release string
}

// A rule returns a message if the edit changes a fact of its kind. It gets what each side of the edit states.
type rule func(r revision, e edit, old, updated string) string

var (
	// hardRules see what would make any line wrong that relies on the name.
	hardRules = []rule{retired, defaultChanged, figureChanged, nameChanged, reversed}
	// softRules see what may matter only where the build acts on the line.
	softRules = []rule{conditionChanged, excluded}
)

// ChangesFact reports whether a description says something else than before, and is not only reworded.
func ChangesFact(before, after string) bool {
	var updated manual.Entry
	for _, text := range sentence.Split(strings.Join(strings.Fields(after), " ")) {
		updated.Sentences = append(updated.Sentences, manual.Sentence{Text: text})
	}
	old := sentence.Split(strings.Join(strings.Fields(before), " "))
	r := revision{edits: editsBetween(old, updated.Sentences), before: allStated(old), after: allStated(updated.Texts())}
	return len(r.facts(slices.Concat(hardRules, softRules))) > 0
}

// facts returns the edits that a rule holds for, in the order of the rules.
func (r revision) facts(rules []rule) []fact {
	ranked := make([][]fact, len(rules))
	for _, e := range r.edits {
		old, updated := stated(e.old), stated(e.new.Text)
		for i, holds := range rules {
			if message := holds(r, e, old, updated); message != "" {
				ranked[i] = append(ranked[i], fact{e, message, r.releaseIn(e.new.Text)})
				break
			}
		}
	}
	return slices.Concat(ranked...)
}

// explaining returns the edits behind the facts. A remark on the past comes with the new sentence that it follows.
func (r revision) explaining(facts []fact) []edit {
	var edits []edit
	for _, f := range facts {
		at := slices.Index(r.edits, f.edit)
		if f.new.Text != "" && stated(f.new.Text) == "" && at > 0 && r.edits[at-1].new.Line == f.new.Line {
			at--
		}
		for _, e := range []edit{r.edits[at], f.edit} {
			if !slices.Contains(edits, e) {
				edits = append(edits, e)
			}
		}
	}
	return edits
}

func retired(r revision, e edit, _, _ string) string {
	isMarked := func(sentence string) bool {
		return retirement().MatchString(pastRemark().ReplaceAllString(sentence, ""))
	}
	if !isMarked(e.new.Text) || slices.ContainsFunc(r.edits, func(other edit) bool { return isMarked(other.old) }) {
		return ""
	}
	return "the docs now mark " + r.name + " as deprecated or removed"
}

func defaultChanged(r revision, _ edit, old, updated string) string {
	inEdit := defaultsIn(old + "\n" + updated)
	if len(inEdit) == 0 {
		return ""
	}
	before, after := defaultsIn(r.before), defaultsIn(r.after)
	lost, gained := valuesMissingFrom(after, before), valuesMissingFrom(before, after)
	if len(lost) == 0 || len(gained) == 0 || len(missingFrom(slices.Concat(lost, gained), inEdit)) == len(inEdit) {
		return ""
	}
	return fmt.Sprintf("the docs on %s changed a default from %s to %s", r.name, lost[0], gained[0])
}

func figureChanged(r revision, _ edit, old, updated string) string {
	before, after := figuresIn(old), figuresIn(updated)
	lost, gained := valuesMissingFrom(after, before), valuesMissingFrom(before, after)
	if len(lost) == 0 || len(gained) == 0 || len(valuesMissingFrom(figuresIn(r.after), lost)) == 0 {
		return ""
	}
	return fmt.Sprintf("the docs on %s changed a figure from %s to %s", r.name, lost[0], gained[0])
}

// nameChanged sees a name that another took the place of, or a value that left a list of those allowed.
func nameChanged(r revision, e edit, old, updated string) string {
	lost := slices.DeleteFunc(namesIn(old), func(name string) bool { return manual.HasWord(r.after, name) })
	gained := slices.DeleteFunc(namesIn(updated), func(name string) bool { return manual.HasWord(r.before, name) })
	isRestKept := len(namesIn(updated)) > 0 && len(missingFrom(namesIn(updated), namesIn(old))) == len(lost)
	switch {
	case len(lost) == 0:
		return ""
	case len(gained) > 0 && e.likeness >= nearlySame:
		return fmt.Sprintf("the docs on %s now say %s where they said %s", r.name, gained[0], lost[0])
	case valueList().MatchString(old) && isRestKept:
		return fmt.Sprintf("the docs on %s no longer list %s", r.name, strings.Join(lost, ", "))
	case slices.Equal(namesIn(listedName().FindString(old)), lost[:1]):
		return fmt.Sprintf("the docs on %s no longer list %s", r.name, lost[0])
	}
	return ""
}

// nearlySame is the likeness from which the few words that differ are the point of an edit.
const nearlySame = 0.7

var (
	// grammar has the words that come and go with a negation, as wordSet spells them.
	grammar   = wordSet("not never no cannot neither t do does doesn don is isn are aren can won will longer a an the")
	opposites = [][]string{{"yes", "no"}, {"true", "false"}, {"on", "off"}, {"enable", "disable"}, {"enabled", "disabled"},
		{"allow", "deny"}, {"allow", "block"}, {"before", "after"}, {"required", "optional"}, {"include", "exclude"},
		{"minimum", "maximum"}, {"override", "overridden"}}
)

// reversed sees a sentence that says the opposite in the same words.
func reversed(r revision, _ edit, old, updated string) string {
	oldWords, newWords := wordSet(old), wordSet(updated)
	lost, gained := missingFrom(newWords, oldWords), missingFrom(oldWords, newWords)
	isNegated := len(negation().FindAllString(old, -1)) != len(negation().FindAllString(updated, -1))
	isSwapped := slices.ContainsFunc(opposites, func(pair []string) bool {
		words := wordSet(strings.Join(pair, " "))
		return len(missingFrom(lost, words)) == 1 && len(missingFrom(gained, words)) == 1
	})
	otherWords := max(len(missingFrom(grammar, lost)), len(missingFrom(grammar, gained)))
	isOpposite := isNegated && otherWords <= 1 || isSwapped && otherWords <= 2
	if old == "" || updated == "" || !isOpposite {
		return ""
	}
	return "the docs on " + r.name + " reversed a statement"
}

// conditionChanged sees a condition that was put into a sentence, or taken out of it.
func conditionChanged(r revision, _ edit, old, updated string) string {
	grewBy := func(shorter, longer, wholeEntry string) bool {
		words := wordSet(shorter)
		isKept := len(words) > 0 && 4*len(missingFrom(wordSet(longer), words)) <= len(words)
		return isKept && slices.ContainsFunc(condition().FindAllString(longer, -1), func(cue string) bool {
			return !slices.Contains(wordSet(wholeEntry), wordSet(strings.Fields(cue)[0])[0])
		})
	}
	switch {
	case grewBy(old, updated, r.before):
		return "the docs on " + r.name + " added a condition"
	case len(r.edits) <= fewEdits && grewBy(updated, old, r.after):
		return "the docs on " + r.name + " dropped a condition"
	}
	return ""
}

// fewEdits tells a correction from a rewrite, which mostly spells out what was always so.
const fewEdits = 2

func excluded(r revision, _ edit, old, updated string) string {
	if len(r.edits) > fewEdits || !exclusion().MatchString(updated) || exclusion().MatchString(old) {
		return ""
	}
	return "the docs on " + r.name + " now name a case in which it does not apply"
}

func dated(r revision, e edit, _, _ string) string {
	if version := r.releaseIn(e.new.Text); version != "" && !strings.Contains(e.old, version) {
		return "the docs on " + r.name + " tell of a change in " + version
	}
	return ""
}

// releaseIn returns the release that a sentence dates a change by, if that came after the accepted docs.
func (r revision) releaseIn(sentence string) string {
	match := changeRemark().FindStringSubmatch(sentence)
	if match == nil || r.since == "" || release.Compare(match[1], r.since) <= 0 {
		return ""
	}
	return match[1]
}
