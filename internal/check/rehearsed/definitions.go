package rehearsed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"reverify/internal/base/lazy"
	"reverify/internal/base/plural"
	"reverify/internal/docs"
	"reverify/internal/names"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
)

const correctFrontMatter = "correct the front matter"

func (j *judge) agent(file *rehearsal.File) {
	isNote := file.Asks.Get("name").Line+file.Asks.Get("description").Line == 0 && !isWide(file)
	switch isListed := file.ListedAs != "" || file.Sent.Model != "" && j.rival(file) == nil; {
	case j.misread(file):
	case isListed || file.Layer == setup.PluginScope && slices.Contains(j.Loaded.Agents, file.Called):
		j.frontMatter(file)
		j.started(file)
	case isNote && file.Asks.Value("tools")+file.Asks.Value("model") == "":
		j.untried(file, "the build takes a file with no name and no description for a note")
	default:
		j.notLoaded(file)
	}
}

func (j *judge) skill(file *rehearsal.File) {
	_, isCommand := j.Loaded.Commands[file.Called]
	isHidden := file.Asks.Value("user-invocable") == "false" || file.Asks.Get("paths").Line > 0
	hasDescription := file.Asks.Value("description") != ""
	switch {
	case j.misread(file):
	case file.ListedAs != "" || (file.Told || isCommand && !hasDescription) && j.rival(file) == nil:
		j.frontMatter(file)
		j.skillKeys(file)
		if entry := file.Asks.Get("disable-model-invocation"); file.Told && file.Asks.Value(entry.Key) == "true" {
			j.about(file, entry.Line, "skills offered to the model", "the build offers %s to the model all the same", who).
				Fail(correctLine)
		}
		j.invoked(file)
	case file.Asks.Value("user-invocable") == "false" && file.Asks.Value("disable-model-invocation") == "true":
		j.aboutKey(file, "user-invocable", "skills out of reach",
			"neither you nor the model can invoke %s", who).
			Said("it is neither among the commands nor in the session's first request").Review("remove one of the two keys")
	case isHidden:
		j.untried(file, "a session lists only what it can use at its start")
	default:
		j.notLoaded(file)
	}
}

func isWide(file *rehearsal.File) bool { return slices.Contains(file.Saved, 0) }

// misread finds front matter that the build does not take as such, in whole or in part.
func (j *judge) misread(file *rehearsal.File) bool {
	kind, failure, listed := string(file.Part)+"s with ", firstWith(file.Said, "YAML"), j.Loaded.Commands[file.Called]
	switch dashes := slices.IndexFunc(file.Asks, func(e rehearsal.Field) bool { return e.HasDashes }); {
	case failure != "":
		j.about(file, 1, kind+"malformed front matter", "the build cannot parse the front matter of %s, and uses none of it", who).
			Said(failure).Fail("quote the value that has a colon, a bracket or a star, and check the indentation")
	case file.Misread && dashes >= 0:
		j.about(file, file.Asks[dashes].Line, kind+"malformed front matter cut short",
			"the build ends the front matter of %s at the first `---`, and reads the rest as text", who).
			On("---").Said(sentWith(file.Sent)).Fail("remove the dashes from the value")
	case file.Misread, file.Part == rehearsal.Skill && file.ListedAs == "" && listed != "" &&
		(isWide(file) || file.MayBeMisread && strings.HasPrefix(listed, "---")):
		j.about(file, 1, kind+"unread front matter", "the build finds no front matter in %s", who).
			Said(cmp.Or(listed, sentWith(file.Sent))).Fail(howToSave)
	default:
		return false
	}
	return true
}

const howToSave = "save the file as UTF-8, with `---` alone on its first line and again after the keys"

// rival returns the file that the build has loaded under the same name, or nil.
func (j *judge) rival(file *rehearsal.File) *rehearsal.File {
	for _, other := range j.Files {
		if other != file && other.Part == file.Part && other.ListedAs != "" &&
			(other.Called == file.Called || other.ListedAs == cmp.Or(file.Asks.Value("name"), file.Called)) {
			return other
		}
	}
	return nil
}

func (j *judge) notLoaded(file *rehearsal.File) {
	said, rival := cmp.Or(firstWith(file.Said, "not loaded"), firstWith(file.Said)), j.rival(file)
	c := j.aboutKey(file, "name", string(file.Part)+"s not loaded", "the build does not load %s", who).
		Said(cmp.Or(said, "its list of "+string(file.Part)+"s lacks this file"))
	_, isBuiltIn := j.Loaded.Commands[file.Called]
	switch {
	case rival != nil && rival.Root != file.Root:
		j.untried(file, "one of that name in another folder comes first")
	case rival != nil:
		c.ID, c.Message = "twin "+file.Called, "two files define "+who+", and the build uses only one"
		c.Evidence[0].Text = "its list has the name once"
		c.Places = append(c.Places, j.about(rival, rival.Asks.Get("name").Line, "", "").Places...)
		c.Fail("rename or remove one of the two")
	case file.Part == rehearsal.Skill && isBuiltIn:
		j.untried(file, "another command has that name")
	case said == "" && j.isPassedOver(file):
		j.untried(file, "the plugin's manifest lists others and leaves this one out")
	case file.Part == rehearsal.Skill && !isWide(file) &&
		strings.HasPrefix(strings.TrimPrefix(file.Within, ".claude/"), "skills/"):
		c.Fail("a skill is the file skills/NAME/SKILL.md, in just that spelling and at that depth")
	case file.MayBeMisread || isWide(file):
		c.ID, c.Places[0].Line = c.ID+", by their first line", 1
		c.Fail(howToSave)
	case strings.Contains(said, `"description"`) || strings.Contains(said, "'description'"):
		c.ID, c.Message = "agents with no description", c.Message+", for want of a description"
		c.Fail("add `description:` to the front matter")
	case said == "" && file.Asks.Value("name") == "" && file.Part == rehearsal.Agent:
		c.ID, c.Message = "agents with no name", c.Message+", for want of a name"
		c.Fail("add `name:` to the front matter")
	case said == "":
		c.ID += ", where they lie"
		c.Fail("put it in `agents`, `commands` or `skills`, beside `.claude-plugin` and not in it, and check its `name`")
	default:
		c.Places[0].Line = lineNamed(file, said)
		c.Fail(correctFrontMatter)
	}
}

// isPassedOver reports whether a plugin's manifest chooses among the files of a folder, and not this one.
func (j *judge) isPassedOver(file *rehearsal.File) bool {
	folder, _, _ := strings.Cut(file.Within, "/")
	var chosen []string
	for _, plugin := range j.User.Plugins {
		for at := range plugin.Paths {
			if plugin.Dir.Path == file.Root.Path && strings.HasPrefix(at, folder+"/") {
				chosen = append(chosen, at)
			}
		}
	}
	return chosen != nil && !slices.ContainsFunc(chosen, func(at string) bool { return strings.HasPrefix(file.Within+"/", at+"/") })
}

// lineNamed returns the line of the first key that a warning names.
func lineNamed(file *rehearsal.File, warning string) int {
	for _, entry := range file.Asks {
		if names.Has(strings.ReplaceAll(warning, ".", " "), entry.Key) && entry.Key != "name" {
			return entry.Line
		}
	}
	return 1
}

var (
	invalidValue = lazy.Regexp(`has invalid (\w+)|^Frontmatter '([\w-]+):`)
	ignoredKey   = lazy.Regexp(`sets (\w+), which is ignored`)
	unknownKey   = lazy.Regexp(`"([^"]+)"(?: \(did you mean "([^"]+)")?`)
	lackedPart   = lazy.Regexp(`(Skill) '(.+)' specified in frontmatter was not found|(agent) '(.+)' is not available`)
	// ofTheCopy marks what the build says because a copy starts no server, and what the judge of the tools tells.
	ofTheCopy = lazy.Regexp(`MCP server|zero tools`)
)

// frontMatter judges the warnings that it knows, and leaves the others.
func (j *judge) frontMatter(file *rehearsal.File) {
	kind := string(file.Part) + "s with "
	for _, warning := range file.Said {
		j.known[warning] = true
		invalid, ignored := invalidValue().FindStringSubmatch(warning), ignoredKey().FindStringSubmatch(warning)
		switch lacked := lackedPart().FindStringSubmatch(warning); {
		case invalid != nil:
			if entry := file.Asks.Get(invalid[1] + invalid[2]); entry.Values != nil { // or it is the mask that is invalid
				j.about(file, entry.Line, kind+"invalid "+entry.Key, "the build ignores the `%s` of %s, as its value is not valid",
					entry.Key, who).On(entry.Key).Said(warning).Fail(correctLine)
			}
		case strings.HasSuffix(warning, "entry ignored") || ignored != nil && ignored[1] == "hooks":
			j.ignoredHook(file, file.Asks.Get("hooks").Line, warning)
		case ignored != nil:
			j.aboutKey(file, ignored[1], kind+"ignored "+ignored[1],
				"the build ignores the `%s` of %s in a plugin",
				ignored[1], who).On(ignored[1]).Said(warning).Review("remove the key")
		case lacked != nil:
			j.lacked(file, map[string]string{"Skill": "skills", "agent": "agent"}[lacked[1]+lacked[3]], lacked[2]+lacked[4],
				warning)
		case strings.Contains(warning, "not recognize"):
			for _, match := range unknownKey().FindAllStringSubmatch(warning, -1) {
				j.unknownKey(file, match[1], match[2], warning)
			}
		case !ofTheCopy().MatchString(warning):
			delete(j.known, warning)
		}
	}
}

func (j *judge) ignoredHook(file *rehearsal.File, line int, warning string) {
	j.about(file, line, "ignored hooks of "+string(file.Part)+"s",
		"the build ignores an entry of `hooks` in %s, so it never runs", who).
		Said(warning).Fail(correctLine)
}

// lacked is no fail, as the name may be of a folder or a plugin that the setup does not hold.
func (j *judge) lacked(file *rehearsal.File, key, name, warning string) {
	isOwn := func(d setup.Definition) bool { return d.Name == name }
	if !strings.Contains(name, ":") && !slices.ContainsFunc(slices.Concat(j.User.Skills, j.User.Agents), isOwn) {
		j.aboutKey(file, key, "lacked "+key+" "+name, "the build does not find `%s`, which %s names under `%s`",
			name, who, key).On(name).Said(warning).Review("correct the name, or remove it")
	}
}

// unknownKey takes a key for the author's own metadata, unless it is one of the build's in another spelling.
func (j *judge) unknownKey(file *rehearsal.File, key, meant, evidence string) {
	line := file.Asks.Get(key).Line
	if line == 0 { // it is a mask
		return
	} else if meant == "" {
		j.about(file, line, "agents with unknown keys", "the build has no use for %s in the front matter of %s", what, who).
			Listing(key).Note()
		return
	}
	id := map[rehearsal.Part]string{rehearsal.Agent: "agents with unknown ",
		rehearsal.Skill: "front-matter-key-name:"}[file.Part]
	c := j.about(file, line, id+key, "the build does not apply the `%s` of %s; its key is `%s`", key, who, meant).On(key)
	if file.Asks.Get(meant).Line == 0 {
		c.Renaming(key, meant, meant == "allowed-tools" || meant == "permissionMode")
	}
	c.Said(evidence).Review(fmt.Sprintf("rename the key to `%s`", meant))
}

// skillKeys finds a misspelt key, of which no build warns.
func (j *judge) skillKeys(file *rehearsal.File) {
	known := []string{
		"description", "allowed-tools", "disallowed-tools", "disable-model-invocation", "user-invocable", "argument-hint",
		"when_to_use", "model", "effort", "context", "paths",
	}
	for _, entry := range file.Asks {
		if _, isDocumented := j.Docs.Entry(entry.Key, docs.SkillField); isDocumented || slices.Contains(known, entry.Key) {
			continue
		}
		for _, meant := range known {
			own := names.Folded(entry.Key)
			if levenshtein.ComputeDistance(own, names.Folded(meant)) <= len(own)/10 {
				j.unknownKey(file, entry.Key, meant, "it loads the skill, and says nothing of the key")
			}
		}
	}
}

func sentWith(sent rehearsal.Sent) string {
	if sent.Model == "" {
		return ""
	}
	return fmt.Sprintf("%s with effort %s and %s", sent.Model, sent.Effort, plural.Count(len(sent.Tools), "tool"))
}

func (j *judge) invoked(file *rehearsal.File) {
	switch {
	case file.Asks.Value("model")+file.Asks.Value("effort") == "":
		j.pass(file, "skills loaded", "the build loads %s", who)
	case file.Sent.Model == "":
		j.untried(file, "the build sent no request for it")
	default:
		j.modelAndEffort(file)
		j.pass(file, "skills on "+file.Sent.Model+" "+file.Sent.Effort, "the build runs %s on %s with effort %s",
			who, file.Sent.Model, file.Sent.Effort)
	}
}
