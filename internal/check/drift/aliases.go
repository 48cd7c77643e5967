package drift

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/check"
	"reverify/internal/names"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

// aliasResults gives one result for each alias that moved, and records what its prompt gained or lost.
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
	if alias != snapshot.DefaultAlias {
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
	result := reports.Result{ID: "alias." + change.Name + ".model", Subject: change.Name, Message: change.String()}
	if alias, isNew := j.now.Aliases[change.Name]; isNew {
		result.Message += ", and stands for " + alias.Model
		result.Got = reports.List([]string{alias.Model})
	} else {
		result.Want = reports.List([]string{j.oldModel(change.Name)})
		result.Places = check.Marked(j.user.UsesOf(change.Name, setup.Model), change.Name)
	}
	return settled(result)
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
	if alias == snapshot.DefaultAlias {
		name = "a session that names no model"
	}
	result := resultOf(lead)
	result.Subject = j.leader(alias)
	result.Message = fmt.Sprintf("%s now has %s; it had %s", name, plural.And(now), plural.And(was))
	if lead.Aspect == snapshot.Model && result.Subject == alias {
		result.Places = j.namingModel(lead.Old[0])
	}
	if move, moved := moves[snapshot.Price]; moved && result.Subject == alias {
		result.Places = append(result.Places, j.statingPrice(alias, move.Old[0])...)
	}
	if lead.Aspect != snapshot.Price { // which alone changes nothing that such a line does
		result.Places = append(result.Places, check.Marked(binding(j.user.UsesOf(alias, setup.Model)), alias)...)
	}
	return settled(result)
}

// namingModel finds a model as each line spells it.
func (j joiner) namingModel(id string) []reports.Place {
	model, _ := names.ParseModel(id)
	places := check.Places(j.user.UsesOf(cmp.Or(model.Name, id), setup.Model))
	for i, place := range places {
		line := j.line(place.File, place.Line)
		for _, mention := range slices.Backward(names.FamiliesOf(id).Models(line)) {
			if mention.Model == model.Model {
				places[i].Words = line[mention.Start:mention.End]
			}
		}
	}
	return places
}

// statingPrice finds a price that is out of date. Where another alias still costs that, the line must name this one.
func (j joiner) statingPrice(alias, price string) []reports.Place {
	in, out, _ := strings.Cut(price, "/$")
	stated := regexp.MustCompile(`(` + regexp.QuoteMeta(in) + `\s*/\s*\$?` + regexp.QuoteMeta(out) + `)(?:$|[^\d.]|\.(?:$|\D))`)
	isShared := false
	for _, other := range j.now.Aliases {
		isShared = isShared || other.Price == price
	}
	return placesIn(j.user.Files, func(line string) string {
		if match := stated.FindStringSubmatch(line); match != nil && (!isShared || strings.Contains(strings.ToLower(line), alias)) {
			return match[1]
		}
		return ""
	})
}
