package rehearsed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"reverify/internal/base/lazy"
	"reverify/internal/check"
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
	takenEffort      = "set an effort that the model takes"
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

// overruled adds to a cause the first of the settings that has the effort which was sent, and returns the next step.
func (j *judge) overruled(c *check.Cause, sent string, paths ...[]string) (next string) {
	for _, path := range append([][]string{{"env", effortVariable}}, paths...) {
		if by := j.winner(path...); by.Text == sent {
			c.Message, c.Places = c.Message+", as `"+by.Key+"` says", append(c.Places, reports.Place{File: by.file.Name, Line: by.Line})
			return "remove one of the two"
		}
	}
	return takenEffort
}

// session judges the model and the effort that the settings ask for.
func (j *judge) session() {
	model := j.winner("env", "ANTHROPIC_MODEL")
	if !model.Exists() {
		model = j.winner("model")
	}
	if model.Exists() && model.file.Own {
		j.model(j.At(model.file.Name, model.Line, "", ""), "the session", model.Text, j.Session.Model, j.Loaded.Warnings)
	}
	if model := j.winner("env", subagentVariable); strings.ContainsAny(model.Text, "0123456789") && model.file.Own {
		j.model(j.At(model.file.Name, model.Line, "", ""), "subagents", model.Text, model.Text, j.Loaded.Warnings)
	}
	j.sessionEffort()
}

func (j *judge) modelAndEffort(file *rehearsal.File) {
	asked, sent, entry := file.Asks.Value("effort"), file.Sent, file.Asks.Get("effort")
	j.model(j.about(file, file.Asks.Get("model").Line, "", ""), who, file.Asks.Value("model"), sent.Model, j.Loaded.Warnings)
	if strings.Trim(asked, "0123456789") == "" || asked == sent.Effort || j.Faulted(file.Name) ||
		sent.Model == rehearsal.OtherModel {
		return
	}
	c := j.about(file, entry.Line, fmt.Sprintf("%ss with effort %s for %s", file.Part, sent.Effort, asked),
		"effort %s has no effect for %s: the build sends %s", asked, who, sent.Effort).On("effort").Said(sentWith(sent))
	c.Review(j.overruled(c, sent.Effort, []string{"maxEffortLevel"}))
}

func idOf(model string) string {
	if parsed, isID := names.ParseModel(model); isID {
		return parsed.ID()
	}
	return strings.TrimSuffix(model, "[1m]")
}

// sameModel ignores what a provider, a date or a context size adds to an id, as the build does.
func sameModel(a, b string) bool { return idOf(a) == idOf(b) }

var (
	endOfLife   = lazy.Regexp(`end-of-life on (\w+ \d+)\w*(, \d{4})`)
	claudesName = lazy.Regexp(`(?i)^(?:` + strings.Join(names.UsualFamilies(), "|") + `)[-. ]?\d`)
)

// model holds the model that was sent against the one that a line asks for.
func (j *judge) model(c *check.Cause, whose, asked, sent string, warnings []string) {
	parsed, isID := names.ParseModel(asked)
	_, hasGateway := j.User.Variable("ANTHROPIC_BASE_URL")
	isOwnName := hasGateway || j.User.Mode.Provider != "" || asked == rehearsal.OtherModel ||
		strings.Contains(j.modelSettings(), `_MODEL":"`+asked+`"`) && familyOf(asked) == asked && !claudesName().MatchString(asked)
	ending := cmp.Or(firstWith(warnings, "'"+sent+"'", "deprecated"), firstWith(warnings, sent, "retired"))
	unknown := firstWith(warnings, "unrecognized_model", `"`+sent+`"`)
	c.ID, c.Message = "model "+asked, fmt.Sprintf("`%s`, the model of %s,", asked, whose)
	c.On(asked).Said(cmp.Or(ending, "sent as "+sent))
	alias := strings.ToLower(strings.TrimSuffix(asked, "[1m]"))
	_, isRedefined := j.User.Variable("ANTHROPIC_DEFAULT_" + strings.ToUpper(alias) + "_MODEL")
	isOther := isID && !sameModel(asked, sent) ||
		names.UsualFamilies().Has(alias) && !isRedefined && !strings.Contains(strings.ToLower(sent), alias)
	tell := func(words string) *check.Cause {
		c.Message += " " + words
		return c
	}
	switch end := lastDay(ending); {
	case asked == "" || asked == "inherit":
	case isOther && j.kinds[c.Places[0].File] == setup.AgentKind && j.winner("env", subagentVariable).Exists():
		tell("gives way to `" + subagentVariable + "`").Review("remove one of the two")
	case isOther:
		c.Want, c.Got = reports.Scalar(asked), reports.Scalar(sent)
		tell("is sent as " + sent).Fail(nameModel)
	case end != "" && end < j.Date:
		tell("was retired on " + end).Fail(nameModel)
	case ending != "":
		tell("is deprecated").Review(nameModel)
	case isOwnName || asked != sent:
	case !isID || parsed.Name != strings.TrimSuffix(asked, "[1m]"): // a gateway that only the shell names may know it
		tell("is no alias and no model's id, and is sent as it is written").Review(nameModel)
	case unknown != "":
		tell("is not one that the build knows").Review(nameModel)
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

// namesProvider marks a file that may run under another provider than the user's, where models differ.
var namesProvider = lazy.Regexp(`(?i)use_(?:bedrock|vertex|foundry)|ANTHROPIC_BASE_URL`)

// scriptedUses returns the lines that give Claude Code a model outside its own files.
func scriptedUses(user setup.Setup) (uses []setup.Use) {
	callers := map[string]setup.Kind{}
	for _, file := range user.Files {
		isCaller := file.Kind == setup.WorkflowKind || file.Kind == setup.SourceKind || file.Kind == setup.ScriptKind
		if isCaller && !namesProvider().Match(file.Saved) {
			callers[file.Name] = file.Kind
		}
	}
	for _, use := range user.Uses {
		if kind := callers[use.File]; use.Role == setup.Model && use.Binding && kind != "" && kind != setup.ScriptKind &&
			strings.HasPrefix(use.Name, "claude-") {
			uses = append(uses, use)
		}
	}
	for _, call := range user.Calls { // elsewhere in a script, a model may be for the API itself
		for _, flag := range call.Flags {
			if name := strings.Join(flag.Values, " "); strings.HasSuffix(flag.Name, "-model") && name != "" &&
				rehearsal.Model(name) == name && callers[call.File] != "" {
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
	return slices.DeleteFunc(check.Sorted(models), func(model string) bool { return model == "" })
}

func (j *judge) scriptedModels() {
	for _, use := range scriptedUses(j.User) {
		if choice := j.Choices[use.Name]; choice.Model != "" {
			j.Copy = j.Copies[0]
			j.model(j.At(use.File, use.Line, "", ""), "this call", use.Name, choice.Model, choice.Warnings)
		}
	}
}
