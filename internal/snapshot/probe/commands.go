package probe

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/session"
	"reverify/internal/snapshot"
)

// introduction is the answer to the control request initialize.
type introduction struct {
	Commands []struct {
		Name, Description string
		Aliases           []string
	}
	Models []struct{ Value, Description, ResolvedModel string }
}

func readIntroduction(overview session.Transcript) (intro introduction, err error) {
	if len(overview.Answers) == 0 {
		return intro, errors.New("the build did not introduce itself")
	}
	if err := json.Unmarshal(overview.Answers[0].Response, &intro); err != nil {
		return intro, fmt.Errorf("the build's answer to initialize has a new form: %w", err)
	}
	return intro, nil
}

var listedSkill = lazy.Regexp(`(?m)^- ([\w.-]+)(?::|$| \()`)

// readCommands takes the model to be able to call the commands that it is told of.
func readCommands(overview session.Transcript, found *snapshot.Snapshot) error {
	intro, err := readIntroduction(overview)
	if err != nil {
		return err
	}
	_, listing, _ := strings.Cut(overview.First().Context, "with the Skill tool")
	commands, forModel := map[string]snapshot.Command{}, map[string]bool{}
	for _, match := range listedSkill().FindAllStringSubmatch(listing, -1) {
		forModel[match[1]] = true
	}
	for _, c := range intro.Commands {
		commands[c.Name] = snapshot.Command{Description: c.Description, Aliases: c.Aliases, ForModel: forModel[c.Name]}
	}
	if len(commands) == 0 || len(forModel) == 0 {
		return errors.New("the build listed no commands for the user or none for the model")
	}
	// The model is also told of skills that the user cannot type.
	for name := range forModel {
		if _, listed := commands[name]; !listed && !slices.Contains(overview.Init.Agents, name) {
			commands[name] = snapshot.Command{ForModel: true}
		}
	}
	found.Commands = commands
	found.Skills, found.Agents = slices.Sorted(slices.Values(overview.Init.Skills)), slices.Sorted(slices.Values(overview.Init.Agents))
	return nil
}
