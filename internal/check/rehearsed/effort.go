package rehearsed

import (
	"cmp"
	"fmt"
	"slices"

	"reverify/internal/check"
	"reverify/internal/names"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
	"reverify/reports"
)

func (j *judge) sessionEffort() {
	effort, sent := j.winner("effortLevel"), j.Session.Effort
	if !effort.Exists() || !effort.file.Own || effort.Text == sent || j.Session.Model == rehearsal.OtherModel ||
		j.winner("env", effortVariable).Exists() || j.winner("ultracode").Text == "true" ||
		j.winner("maxEffortLevel").Text == sent ||
		slices.ContainsFunc(j.effortKeys(), func(key setting) bool {
			return key.Get("effortLevel").Text == sent && sameModel(key.Key, j.Session.Model)
		}) {
		return
	}
	c := j.about(effort.file, effort.Line, "session effort "+effort.Text,
		"`effortLevel` asks for %s, and the session is sent with effort %s",
		effort.Text, sent).On("effortLevel").Said(j.Session.Model + " with effort " + sent)
	c.Want, c.Got = reports.Scalar(effort.Text), reports.Scalar(sent)
	next := fmt.Sprintf("set it for the model: `\"%s\": {\"%s\": {\"effortLevel\": \"%s\"}}`", effortTable,
		idOf(j.Session.Model), effort.Text)
	if j.schemaLevels()[effortTable] == nil || sent == "none" {
		next = takenEffort
	}
	if root := effort.file.Root; root == nil || root.Unsure || sent == "none" {
		c.Review(next)
		return
	}
	c.Fail(next)
}

// selectorOf returns how the user gets to a key's model: by its id if a line names that, else by its family's alias.
func selectorOf(user setup.Setup, key string) string {
	for _, use := range user.UsesOf(idOf(key), setup.Model) {
		file, _ := user.FileNamed(use.File)
		isKey := slices.ContainsFunc(file.JSON.Root.Get(effortTable).Children,
			func(n jsontree.Node) bool { return n.Line == use.Line })
		if use.Binding && (!isKey || sameModel(file.JSON.Root.Get("model").Text, key)) {
			return use.Name
		}
	}
	if family := familyOf(key); names.UsualFamilies().Has(family) {
		return family
	}
	return ""
}

func (j *judge) effortKeys() (keys []setting) {
	for _, file := range j.layers() {
		for _, key := range file.Copied.Root.Get(effortTable).Children {
			if key.Key != rehearsal.OtherModel && j.winner(effortTable, key.Key).file == file {
				keys = append(keys, setting{key, file})
			}
		}
	}
	return keys
}

// EffortKeys judges whether each key of modelSettings still sets the effort that the build sends.
func EffortKeys(in Inputs) []reports.Result {
	j := newJudge(in)
	if len(in.Copies) == 0 {
		return nil
	}
	j.Copy = in.Copies[0]
	for _, key := range j.effortKeys() {
		j.effortKey(key, selectorOf(in.User, key.Key))
	}
	return j.results()
}

func (j *judge) effortKey(key setting, selector string) {
	sent, wanted := j.Choices[selector], key.Get("effortLevel").Text
	about := func(format string, args ...any) *check.Cause {
		c := j.At(key.file.Name, key.Line, effortTable+"."+key.Key, format, args...).On(key.Key)
		c.Want, c.Got = reports.Scalar(wanted), reports.Scalar(sent.Effort)
		return c
	}
	current, unreached := idOf(sent.Model), "no alias reaches the modelSettings key `"+key.Key+"`"
	evidence, rename := sent.Model+" with effort "+sent.Effort, "rename the key to `"+current+"`"
	switch isReached := sameModel(key.Key, current) || key.Key == selector; {
	case selector == "":
		about("%s, and the setup does not name that model", unreached).Review("check its spelling, or remove it")
	case sent.Model == "":
		about("the modelSettings key `%s` was not tried: %v", key.Key, cmp.Or[any](j.ChoicesErr, sent.Refusal)).
			Add(reports.Unknown, "run `reverify probe` to see what the build does")
	case !isReached && slices.ContainsFunc(j.effortKeys(), func(other setting) bool { return sameModel(other.Key, current) }):
		about("%s; `%s` has a key of its own", unreached, current).Note()
	case !isReached:
		c := about("%s: `%s` is now %s, which is sent with effort %s", unreached, selector, current, sent.Effort)
		if c.Subject = selector; current != rehearsal.OtherModel {
			c.Replacing(`"`+key.Key+`"`, `"`+current+`"`, rename, false)
		}
		c.Said(evidence).Fail(rename)
	case wanted != "" && wanted != sent.Effort:
		c := about("the modelSettings key `%s` asks for effort %s, and the build sends %s", key.Key, wanted, sent.Effort).Said(evidence)
		c.Fail(j.overruled(c, sent.Effort, []string{effortTable, key.Key, "maxEffortLevel"}, []string{"maxEffortLevel"}, []string{"effortLevel"}))
	default:
		about("`%s` reaches the modelSettings key `%s`, and is sent with effort %s", selector, key.Key, sent.Effort).
			Add(reports.Pass, "")
	}
}
