package rehearsed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"reverify/internal/base/lazy"
	"reverify/internal/names"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
	"reverify/reports"
)

const (
	subagentVariable = "CLAUDE_CODE_SUBAGENT_MODEL"
	effortVariable   = "CLAUDE_CODE_EFFORT_LEVEL"
	effortTable      = "modelSettings"
	nameModel        = "name a current model or an alias"
)

// setting is a value of the copy's settings, and the file that has it.
type setting struct {
	jsontree.Node
	file *rehearsal.File
}

// layers returns the settings files that the build has loaded, the winner first.
func (j *judge) layers() (files []*rehearsal.File) {
	for _, layer := range []setup.Scope{setup.ProfileScope, setup.LocalScope, setup.ProjectScope, setup.UserScope} {
		if file := j.Settings(layer); file != nil && j.Loaded.Kept(file).Exists() {
			files = append(files, file)
		}
	}
	return files
}

func (j *judge) winner(path ...string) setting {
	for _, file := range j.layers() {
		if j.Loaded.Kept(file).Get(path...).Exists() {
			return setting{file.Copied.Root.Get(path...), file}
		}
	}
	return setting{}
}

// modelSettings spells what decides an agent's model, effort and tools, but for what the user picks day by day.
func (j *judge) modelSettings() (spelled string) {
	for _, file := range j.layers() {
		for _, path := range [][]string{{"env"}, {"availableModels"}, {"maxEffortLevel"}} {
			spelled += strings.Trim(file.Copied.Root.Get(path...).JSON(), "{}")
		}
		for _, rule := range file.Copied.Root.Get("permissions", "deny").Children {
			if !strings.Contains(rule.Text, "(") {
				spelled += rule.Text
			}
		}
	}
	return spelled
}

// overruling returns the first of the settings that has the value which was sent.
func (j *judge) overruling(sent string, paths ...[]string) setting {
	for _, path := range paths {
		if found := j.winner(path...); found.Text == sent {
			return found
		}
	}
	return setting{}
}

// session judges the model and the effort that the settings ask for.
func (j *judge) session() {
	model := j.winner("env", "ANTHROPIC_MODEL")
	if !model.Exists() {
		model = j.winner("model")
	}
	if model.Exists() && model.file.Own {
		j.model(j.at(model.file.Name, model.Line, "", ""), "the session", model.Text, j.Session.Model, j.Loaded.Warnings)
	}
	j.sessionEffort()
}

func (j *judge) sessionEffort() {
	effort, sent := j.winner("effortLevel"), j.Session.Effort
	if !effort.Exists() || !effort.file.Own || effort.Text == sent || j.Session.Model == rehearsal.OtherModel ||
		j.winner("env", effortVariable).Exists() || j.winner("ultracode").Text == "true" || j.winner("maxEffortLevel").Text == sent ||
		slices.ContainsFunc(j.effortKeys(), func(key setting) bool {
			return key.Get("effortLevel").Text == sent && sameModel(key.Key, j.Session.Model)
		}) {
		return
	}
	c := j.about(effort.file, effort.Line, "session effort "+effort.Text, "`effortLevel` asks for %s, and the session is sent with effort %s",
		effort.Text, sent).on("effortLevel").said(j.Session.Model + " with effort " + sent)
	c.Want, c.Got = reports.Scalar(effort.Text), reports.Scalar(sent)
	next := fmt.Sprintf("set it for the model: `\"%s\": {\"%s\": {\"effortLevel\": \"%s\"}}`", effortTable, idOf(j.Session.Model), effort.Text)
	if j.Build != nil && j.Build.Keys != nil && j.Build.Keys[effortTable].Description == "" || sent == "none" {
		next = "set an effort that the model takes"
	}
	if root := effort.file.Root; root == nil || root.Unsure || sent == "none" {
		c.review(next)
		return
	}
	c.fail(next)
}

func (j *judge) modelAndEffort(file *rehearsal.File) {
	asked, sent, entry := file.Asks.Value("effort"), file.Sent, file.Asks.Get("effort")
	j.model(j.about(file, file.Asks.Get("model").Line, "", ""), who, file.Asks.Value("model"), sent.Model, j.Loaded.Warnings)
	if strings.Trim(asked, "0123456789") == "" || asked == sent.Effort || j.faulted[file.Name] || sent.Model == rehearsal.OtherModel {
		return
	}
	c := j.about(file, entry.Line, fmt.Sprintf("%ss with effort %s for %s", file.Part, sent.Effort, asked),
		"effort %s has no effect for %s: the build sends %s", asked, who, sent.Effort).on("effort").said(sentWith(sent))
	if by := j.overruling(sent.Effort, []string{"env", effortVariable}, []string{"maxEffortLevel"}); by.Exists() {
		c.Message += ", as `" + by.Key + "` says"
		c.Places = append(c.Places, reports.Place{File: by.file.Name, Line: by.Line})
	}
	c.review("set an effort that the model takes, or remove the key")
}

func idOf(model string) string {
	if parsed, isID := names.ParseModel(model); isID {
		return parsed.ID()
	}
	return strings.TrimSuffix(model, "[1m]")
}

// sameModel ignores what a provider, a date or a context size adds to an id, as the build does.
func sameModel(a, b string) bool { return idOf(a) == idOf(b) }

var endOfLife = lazy.Regexp(`end-of-life on (\w+ \d+)\w*(, \d{4})`)

// model holds the model that was sent against the one that a line asks for.
func (j *judge) model(c *cause, whose, asked, sent string, warnings []string) {
	parsed, isID := names.ParseModel(asked)
	_, hasGateway := j.User.Variable("ANTHROPIC_BASE_URL")
	isOwnName := hasGateway || j.User.Mode.Provider != "" || asked == rehearsal.OtherModel ||
		strings.Contains(j.modelSettings(), `_MODEL":"`+asked+`"`) && familyOf(asked) == asked
	ending := cmp.Or(firstWith(warnings, "'"+sent+"'", "deprecated"), firstWith(warnings, sent, "retired"))
	unknown := firstWith(warnings, "unrecognized_model", `"`+sent+`"`)
	c.ID, c.Message = "model "+asked, fmt.Sprintf("`%s`, the model of %s,", asked, whose)
	c.on(asked).said(cmp.Or(ending, "sent as "+sent))
	alias := strings.ToLower(strings.TrimSuffix(asked, "[1m]"))
	_, isRedefined := j.User.Variable("ANTHROPIC_DEFAULT_" + strings.ToUpper(alias) + "_MODEL")
	isOther := isID && !sameModel(asked, sent) ||
		names.UsualFamilies().Has(alias) && !isRedefined && !strings.Contains(strings.ToLower(sent), alias)
	tell := func(words string) *cause {
		c.Message += " " + words
		return c
	}
	switch end := lastDay(ending); {
	case asked == "" || asked == "inherit":
	case isOther && c.noun == string(rehearsal.Agent) && j.winner("env", subagentVariable).Exists():
		tell("gives way to `" + subagentVariable + "`").review("remove one of the two")
	case isOther:
		c.Want, c.Got = reports.Scalar(asked), reports.Scalar(sent)
		tell("is sent as " + sent).fail(nameModel)
	case end != "" && end < j.Date:
		tell("was retired on " + end).fail(nameModel)
	case ending != "":
		tell("is deprecated").review(nameModel)
	case isOwnName || asked != sent:
	case !isID || parsed.Name != strings.TrimSuffix(asked, "[1m]"): // a gateway that only the shell names may know it
		tell("is no alias and no model's id, and is sent as it is written").review(nameModel)
	case unknown != "":
		tell("is not one that the build knows").review(nameModel)
	}
}

func lastDay(warning string) string {
	if match := endOfLife().FindStringSubmatch(warning); match != nil {
		if day, err := time.Parse("January 2, 2006", match[1]+match[2]); err == nil {
			return day.Format(time.DateOnly)
		}
	}
	return ""
}

// scriptedUses returns the lines that give Claude Code a model outside its own files.
func scriptedUses(user setup.Setup) (uses []setup.Use) {
	callers := map[string]bool{}
	for _, file := range user.Files {
		callers[file.Name] = file.Kind == setup.WorkflowKind || file.Kind == setup.SourceKind
	}
	for _, use := range user.Uses {
		if use.Role == setup.Model && use.Binding && callers[use.File] && strings.HasPrefix(use.Name, "claude-") {
			uses = append(uses, use)
		}
	}
	for _, call := range user.Calls { // elsewhere in a script, a model may be for the API itself
		for _, flag := range call.Flags {
			if name := strings.Join(flag.Values, " "); strings.HasSuffix(flag.Name, "-model") && name != "" && rehearsal.Model(name) == name {
				uses = append(uses, setup.Use{Name: name, File: call.File, Line: flag.Line})
			}
		}
	}
	return uses
}

// ModelsToTry returns the models of scripts and workflows, and those that reach the keys of modelSettings.
func ModelsToTry(user setup.Setup, first *rehearsal.Copy) (models []string) {
	for _, use := range scriptedUses(user) {
		if !names.UsualFamilies().Has(use.Name) { // the probe has tried those
			models = append(models, use.Name)
		}
	}
	for _, file := range first.Files {
		for _, key := range file.Copied.Root.Get(effortTable).Children {
			models = append(models, selectorOf(user, key.Key))
		}
	}
	return slices.DeleteFunc(distinct(models), func(model string) bool { return model == "" })
}

func (j *judge) scriptedModels() {
	for _, use := range scriptedUses(j.User) {
		if choice := j.Choices[use.Name]; choice.Model != "" {
			j.Copy = j.Copies[0]
			j.model(j.at(use.File, use.Line, "", ""), "this call", use.Name, choice.Model, choice.Warnings)
		}
	}
}

// selectorOf returns how the user gets to a key's model: by its id if a line names that, else by its family's alias.
func selectorOf(user setup.Setup, key string) string {
	for _, use := range user.UsesOf(idOf(key), setup.Model) {
		file, _ := user.FileNamed(use.File)
		isKey := slices.ContainsFunc(file.JSON.Root.Get(effortTable).Children, func(n jsontree.Node) bool { return n.Line == use.Line })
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
	about := func(format string, args ...any) *cause {
		c := j.at(key.file.Name, key.Line, effortTable+"."+key.Key, format, args...).on(key.Key)
		c.Want, c.Got = reports.Scalar(wanted), reports.Scalar(sent.Effort)
		return c
	}
	current, unreached := idOf(sent.Model), "no alias reaches the modelSettings key `"+key.Key+"`"
	switch isReached := sameModel(key.Key, current) || key.Key == selector; {
	case selector == "":
		about("%s, and the setup does not name that model", unreached).review("check its spelling, or remove it")
	case sent.Model == "":
		about("the modelSettings key `%s` was not tried: %v", key.Key, cmp.Or[any](j.ChoicesErr, sent.Refusal)).
			add(reports.Unknown, "run `reverify probe` to see what the build does")
	case !isReached && slices.ContainsFunc(j.effortKeys(), func(other setting) bool { return sameModel(other.Key, current) }):
		about("%s; `%s` has a key of its own", unreached, current).note()
	case !isReached:
		c := about("%s: `%s` is now %s, which is sent with effort %s", unreached, selector, current, sent.Effort)
		if c.Subject = selector; current != rehearsal.OtherModel {
			c.renaming(`"`+key.Key+`"`, `"`+current+`"`, false).Fix.Summary = fmt.Sprintf("rename the key to `%s`", current)
		}
		c.said(sent.Model + " with effort " + sent.Effort).fail(fmt.Sprintf("rename the key to `%s`", current))
	case wanted != "" && wanted != sent.Effort:
		c, next := about("the modelSettings key `%s` asks for effort %s, and the build sends %s", key.Key, wanted, sent.Effort),
			"set an effort that the model takes"
		if by := j.overruling(sent.Effort, []string{"env", effortVariable}, []string{effortTable, key.Key, "maxEffortLevel"},
			[]string{"maxEffortLevel"}, []string{"effortLevel"}); by.Exists() {
			c.Message, next = c.Message+", as `"+by.Key+"` says", "remove one of the two"
			c.Places = append(c.Places, reports.Place{File: by.file.Name, Line: by.Line})
		}
		c.said(sent.Model + " with effort " + sent.Effort).fail(next)
	default:
		about("`%s` reaches the modelSettings key `%s`, and is sent with effort %s", selector, key.Key, sent.Effort).add(reports.Pass, "")
	}
}
