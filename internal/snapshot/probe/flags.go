package probe

import (
	"errors"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/snapshot"
)

var (
	// optionEntry is an option's names, its argument, and a description that may wrap or start on the next line.
	optionEntry = lazy.Regexp(`(?m)^  (-[\w-]+(?:, -[\w-]+)*)(?: [<\[][^>\]]*[>\]])*(.*(?:\n(?:   .*|$))*)`)
	choiceList  = lazy.Regexp(`\(choices: ("[^"]*"(?:, "[^"]*")*)`)
)

// readFlags reads the output of --help.
func readFlags(help string) (map[string]snapshot.Option, error) {
	flags := map[string]snapshot.Option{}
	for _, entry := range optionEntry().FindAllStringSubmatch(strings.ReplaceAll(help, "\r", ""), -1) {
		option := snapshot.Option{Description: strings.Join(strings.Fields(entry[2]), " ")}
		if choices := choiceList().FindStringSubmatch(option.Description); choices != nil {
			option.Values = slices.Sorted(strings.SplitSeq(strings.ReplaceAll(choices[1], `"`, ""), ", "))
		}
		for name := range strings.SplitSeq(entry[1], ", ") {
			if strings.HasPrefix(name, "--") {
				flags[name] = option
			}
		}
	}
	if len(flags) == 0 {
		return nil, errors.New("the build's --help listed no flags")
	}
	return flags, nil
}
