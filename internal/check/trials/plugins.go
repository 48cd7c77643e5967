package trials

import (
	"fmt"
	"path"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/inert"
	"reverify/internal/snapshot/trial"
	"reverify/reports"
)

var (
	// evenWithStandIns marks the objections that no stand-in can cause.
	evenWithStandIns = lazy.Regexp(`(?i)expected \w+, (?:but )?received|not found|unrecognized key|` +
		`unknown hook|key in record|Invalid URL|JSON`)
	standInPath = lazy.Regexp(`: \./path\d+(?:\.[a-z]+)?`)
	innerPath   = lazy.Regexp(`^(hooks\.[\w.]+): `)
)

func (j *judge) plugin(plugin trial.Plugin) {
	whole := cause{noun: "plugin", owners: []string{plugin.Name}, Result: reports.Result{Places: at(plugin.Manifest, 1)}}
	if plugin.Err != nil {
		whole.ID, whole.Status, whole.Next = "plugin "+plugin.Name, reports.Unknown, tryAgain
		whole.Message = fmt.Sprintf("%s was not validated: %v", who, plugin.Err)
		j.add(whole)
		return
	}
	isValid := true
	for _, remark := range plugin.Remarks {
		j.remark(plugin, remark)
		isValid = isValid && !remark.IsError
	}
	if isValid {
		whole.ID, whole.Status = "valid plugins", reports.Pass
		whole.Message = "the build finds no error in the manifest of " + who
		j.add(whole)
	}
}

func (j *judge) remark(plugin trial.Plugin, remark trial.Remark) {
	if match := innerPath().FindStringSubmatch(remark.Message); match != nil {
		remark.Path, remark.Message = match[1], remark.Message[len(match[0]):]
	}
	original, isJSON := plugin.Copy.Originals[remark.File]
	value, file := original.Nearest(remark.Path), path.Join(plugin.Dir.Name, remark.File)
	if !isJSON {
		file = plugin.Skills[remark.File]
	}
	key, message := trial.KeyName(remark.Path), standInPath().ReplaceAllString(remark.Message, "")
	if key == "" || key == "root" {
		key = path.Base(remark.File)
	}
	c := cause{noun: "plugin", owners: []string{plugin.Name}, what: []string{key}, Result: reports.Result{
		ID: "plugins with invalid " + key, Places: at(file, value.Line), Evidence: said(message), Next: correctLine,
		Message: "the build's validation refuses " + what + " in " + who,
	}}
	switch isBroken := remark.IsError || strings.Contains(message, "entry ignored"); {
	case file == "":
	// A mod's code may be built on installation, so its absence shows nothing broken.
	case strings.HasPrefix(remark.Path, "modules.") && strings.Contains(message, "no such file"):
		c.ID, c.Evidence, c.Message = "plugins without their module", nil, "a module that "+who+" names is not in its folder"
		j.warn(c)
	case isBroken && (evenWithStandIns().MatchString(message) || !isJSON || !inert.Doubtful(value)):
		j.fail(c)
	case isBroken:
		c.ID, c.Message = "plugins with stand-ins", what+" in "+who+" could not be validated with a stand-in for its text"
		j.note(c)
	case strings.Contains(message, "Unknown field"):
		c.ID, c.Message = "plugins with unknown keys", "the build has no use for "+what+" in the manifest of "+who
		j.note(c)
	}
}
