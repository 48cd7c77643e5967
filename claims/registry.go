// Package claims holds a registry of statements about Claude Code, and judges
// them against the docs, the changelog and a build. Judging does no I/O.
package claims

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/release"
	"reverify/internal/base/yamlfile"
	"reverify/internal/docs/docpage"
)

// Claim is one entry of a registry; docs/claims.md says what each kind means.
type Claim struct {
	ID       string   `yaml:"id"`
	Kind     string   `yaml:"kind"`
	Name     string   `yaml:"name,omitempty"`
	Fact     string   `yaml:"fact,omitempty"`
	Text     string   `yaml:"text,omitempty"`
	Row      string   `yaml:"row,omitempty"`
	Column   string   `yaml:"column,omitempty"`
	Value    string   `yaml:"value,omitempty"`
	Values   []string `yaml:"values,omitempty,flow"`
	Items    []string `yaml:"items,omitempty,flow"`
	Version  string   `yaml:"version,omitempty"`
	Absent   bool     `yaml:"absent,omitempty"`
	Complete bool     `yaml:"complete,omitempty"`
	// Beside names the docs claim that an observed claim is compared with.
	Beside string `yaml:"beside,omitempty"`

	Page    string    `yaml:"page,omitempty"`
	Section string    `yaml:"section,omitempty"`
	Since   string    `yaml:"since,omitempty"`
	Until   string    `yaml:"until,omitempty"`
	Note    string    `yaml:"note,omitempty"`
	In      []Mention `yaml:"in,omitempty,flow"`

	// Line is where the entry starts in its registry.
	Line int `yaml:"-"`
}

// Mention is a place where an article makes a claim.
type Mention struct {
	Article string `yaml:"article"`
	Excerpt string `yaml:"excerpt,omitempty"`
}

// Registry is a claims file.
type Registry struct {
	Claims []Claim `yaml:"claims"`
	// Ignore lists the author's own names, which are not Claude Code's. A * matches anything.
	Ignore []string `yaml:"ignore,omitempty"`
}

const (
	maxErrors    = 10
	maxClaimText = 4000
	maxItems     = 100
)

// Parse reads a registry. name is the file's name in errors.
func Parse(name, text string) (Registry, error) {
	var registry Registry
	file, err := yamlfile.Decode(name, text, &registry)
	if err != nil {
		return Registry{}, err
	}
	lines := map[string]int{} // of each id
	var problems []error
	for i := range registry.Claims {
		c, at := &registry.Claims[i], file.Key("claims").Item(i)
		c.Line, c.Value = at.Line(), cmp.Or(c.Value, at.Key("value").Text()) // "value: null" is a value too
		switch err := c.validate(at); {
		case err != nil:
			problems = append(problems, err)
		case lines[c.ID] > 0:
			problems = append(problems, at.Errorf("the id %q is taken by line %d; rename one", c.ID, lines[c.ID]))
		case c.Beside != "" && c.besideIn(registry.Claims) < 0:
			problems = append(problems,
				at.Key("beside").Errorf("no claim has the id %q; name a claim of this file", c.Beside))
		}
		lines[c.ID] = cmp.Or(lines[c.ID], c.Line)
	}
	return registry, errors.Join(problems[:min(len(problems), maxErrors)]...)
}

func (c Claim) validate(at yamlfile.Position) error {
	kind, known := kinds[c.Kind]
	names := slices.Sorted(maps.Keys(kinds))
	switch {
	case c.ID == "":
		return at.Errorf("the claim has no id; add one, such as id: subagent-limit")
	case c.Kind == "":
		return at.Errorf("claim %s has no kind; add one of %s", c.ID, strings.Join(names, ", "))
	case !known:
		return at.Key("kind").Errorf("unknown kind %q; did you mean %q?", c.Kind, yamlfile.Nearest(c.Kind, names))
	}
	if err := cmp.Or(c.validateKeys(kind, at), c.validateVersions(at), c.validateShape(at)); err != nil {
		return err
	}
	if kind.validate == nil {
		return nil
	}
	return kind.validate(c, at)
}

func (c Claim) validateKeys(kind kind, at yamlfile.Position) error {
	given := map[string]string{
		"name": c.Name, "fact": c.Fact, "text": c.Text, "row": c.Row, "column": c.Column, "value": c.Value,
		"version": c.Version, "values": strings.Join(c.Values, ""), "items": strings.Join(c.Items, ""),
		"beside": c.Beside, "absent": "", "complete": "",
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		required := slices.Contains(kind.required, key)
		switch {
		case required && strings.TrimSpace(given[key]) == "":
			return at.Errorf("claim %s needs %s, as its kind is %s; add it", c.ID, key, c.Kind)
		case at.Has(key) && !required && !slices.Contains(kind.optional, key):
			return at.Key(key).Errorf("kind %s takes no %s, so it would not be checked; remove it or change the kind",
				c.Kind, key)
		case len(given[key]) > maxClaimText || len(c.Items)+len(c.Values) > maxItems:
			return at.Key(key).Errorf("the claim is over the limit of %d bytes or %d items; shorten it",
				maxClaimText, maxItems)
		}
	}
	return nil
}

func (c Claim) validateVersions(at yamlfile.Position) error {
	for _, field := range [][2]string{{"version", c.Version}, {"since", c.Since}, {"until", c.Until}} {
		if key, version := field[0], field[1]; version != "" && !release.Valid(version) {
			return at.Key(key).Errorf("%s %q is not a version; write it like 2.1.217", key, version)
		}
	}
	if release.Before(c.Until, c.Since) {
		return at.Key("until").Errorf("until %s is before since %s; swap them", c.Until, c.Since)
	}
	return nil
}

func (c Claim) validateShape(at yamlfile.Position) error {
	switch {
	case at.Has("text") && docpage.Squash(c.Text) == "":
		return at.Key("text").Errorf("text has no words to look for; add some")
	case len(c.Items) == 1:
		return at.Key("items").Errorf("an order needs two or more items; add the others, winner first")
	case !strings.Contains(c.Page, "://") && (strings.Contains(c.Page, "..") || strings.ContainsAny(c.Page, `\:`)):
		return at.Key("page").Errorf("page %q is not a slug; write one such as env-vars, or a full URL", c.Page)
	}
	for i, mention := range c.In {
		if mention.Article == "" {
			return at.Key("in").Item(i).Errorf("this place has no article; add article: FILE or URL")
		}
	}
	return nil
}
