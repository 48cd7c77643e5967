package drift

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"reverify/internal/check"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

const defaultAlias = "default"

// aliasResults gives one finding for each alias that moved, used or not, and records what its prompt gained or lost.
func (j joiner) aliasResults(changes []snapshot.Change) []reports.Result {
	var results []reports.Result
	moves := map[string]map[snapshot.Aspect]snapshot.Change{}
	reworded := map[string]bool{}
	for _, change := range changes {
		switch {
		case change.Kind != snapshot.AliasKind:
		case change.Aspect == snapshot.Presence:
			results = append(results, j.aliasCameOrWent(change))
		case change.Aspect != snapshot.Prompt && change.Aspect != snapshot.Sections:
			if moves[change.Name] == nil {
				moves[change.Name] = map[snapshot.Aspect]snapshot.Change{}
			}
			moves[change.Name][change.Aspect] = change
		case j.leader(change.Name) != change.Name:
		case change.Aspect == snapshot.Sections:
			results = append(results, reports.Result{
				ID: change.ID(), Subject: change.Name, Status: reports.Skipped, Noted: true, Message: change.String(),
				Want: reports.List(change.Old), Got: reports.List(change.New),
			})
		case !reworded[change.Name]:
			reworded[change.Name] = true
			results = append(results, reports.Result{
				ID: "alias." + change.Name + ".prompt", Subject: change.Name, Status: reports.Skipped, Noted: true,
				Message: fmt.Sprintf("the system prompt of `%s` was reworded", change.Name),
				Group:   "reworded system prompts",
			})
		}
	}
	var followers []reports.Result
	for _, alias := range slices.Sorted(maps.Keys(moves)) {
		if result := j.aliasMoved(alias, moves[alias]); result.Subject == alias {
			results = append(results, result)
		} else {
			followers = append(followers, result)
		}
	}
	return append(results, followers...)
}

// leader is the alias whose model the default had and has, as the two are then one cause. Any other leads itself.
func (j joiner) leader(alias string) string {
	if alias != defaultAlias {
		return alias
	}
	for _, other := range slices.Sorted(maps.Keys(j.now.Aliases)) {
		sameNow := j.now.Aliases[other].Model == j.now.Aliases[alias].Model
		if other != alias && sameNow && j.oldModel(other) == j.oldModel(alias) {
			return other
		}
	}
	return alias
}

func (j joiner) oldModel(alias string) string {
	topic := snapshot.Topic{Kind: snapshot.AliasKind, Name: alias, Aspect: snapshot.Model}
	return strings.Join(j.before.Facts[topic.Fact()], "")
}

func (j joiner) aliasCameOrWent(change snapshot.Change) reports.Result {
	result := aliasFinding("alias."+change.Name+".model", change.Name, change.String())
	if alias, isNew := j.now.Aliases[change.Name]; isNew {
		result.Message += ", and stands for " + alias.Model
		result.Got = reports.List([]string{alias.Model})
	} else {
		result.Want = reports.List([]string{j.oldModel(change.Name)})
		result.Places = check.Places(j.user.UsesOf(change.Name, setup.Model))
	}
	return result
}

func aliasFinding(id, subject, message string) reports.Result {
	return reports.Result{
		ID: id, Subject: subject, Status: reports.Review, UntilAccepted: true, Message: message, Next: editOrAccept,
	}
}

// aliasMoved takes its id and values from the weightiest move, and lists the lines to edit before those that follow.
func (j joiner) aliasMoved(alias string, moves map[snapshot.Aspect]snapshot.Change) reports.Result {
	var lead snapshot.Change
	var now, was []string
	for _, aspect := range []snapshot.Aspect{snapshot.Model, snapshot.Effort, snapshot.Price} {
		if move, moved := moves[aspect]; moved {
			if now == nil {
				lead = move
			}
			now, was = append(now, fmt.Sprintf("the %s %s", aspect, move.New[0])), append(was, move.Old[0])
		}
	}
	name := "`" + alias + "`"
	if alias == defaultAlias {
		name = "a session that names no model"
	}
	message := fmt.Sprintf("%s now has %s; it had %s", name, inWords(now), inWords(was))
	result := aliasFinding(lead.ID(), j.leader(alias), message)
	result.Want, result.Got = reports.List(lead.Old), reports.List(lead.New)

	var uses []setup.Use
	if result.Subject == alias {
		if _, moved := moves[snapshot.Model]; moved {
			uses = j.user.UsesOf(j.oldModel(alias), setup.Model)
		}
		if move, moved := moves[snapshot.Price]; moved {
			uses = append(uses, j.statingPrice(alias, move.Old[0])...)
		}
	}
	result.Places = check.Places(append(uses, binding(j.user.UsesOf(alias, setup.Model))...))
	return result
}

// statingPrice finds a price that is out of date. Where another alias still costs that, the line must name this one.
func (j joiner) statingPrice(alias, price string) []setup.Use {
	in, out, _ := strings.Cut(price, "/$")
	stated := regexp.MustCompile(regexp.QuoteMeta(in) + `\s*/\s*\$?` + regexp.QuoteMeta(out) + `(?:$|[^\d.]|\.(?:$|\D))`)
	isShared := false
	for _, other := range j.now.Aliases {
		isShared = isShared || other.Price == price
	}
	return linesOf(j.user.Files, func(line string) bool {
		return strings.Contains(line, in) && stated.MatchString(line) &&
			(!isShared || strings.Contains(strings.ToLower(line), alias))
	})
}

func inWords(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
