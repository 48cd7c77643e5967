package rank

import (
	"strings"

	"reverify/internal/setup"
	"reverify/reports"
)

// wholeProse is the size in bytes up to which every line of a setup's texts is read. A larger setup is a library on
// other subjects, and only its lines that use a name of Claude Code's are read.
const wholeProse = 256 << 10

// descriptions returns what the build or the docs say of each key, variable and flag that is set.
func descriptions(mine Mine) []passage {
	var all []passage
	described := map[string]bool{}
	for _, use := range mine.Setup.Uses {
		if use.Binding && isOption(use.Role) && isCoined(use.Name) && !described[use.Name] {
			described[use.Name] = true
			all = append(all, passage{
				text: mine.Describe(use.Name, use.Role), what: "what `" + use.Name + "` does",
				place: reports.Place{File: use.File, Line: use.Line},
			})
		}
	}
	return all
}

func isOption(role setup.Role) bool {
	return role == setup.Key || role == setup.Variable || role == setup.Flag
}

// prose returns each sentence of the setup's texts and scripts, once.
func prose(s setup.Setup) []passage {
	texts, size := map[string][]string{}, 0
	var places []reports.Place
	for _, f := range s.Files {
		if f.Kind == setup.SettingsKind || f.Kind == setup.ServersKind {
			continue
		}
		texts[f.Name] = f.Lines
		for i := 0; i < len(f.Lines) && size <= wholeProse; i++ {
			places, size = append(places, reports.Place{File: f.Name, Line: i + 1}), size+len(f.Lines[i])+1
		}
	}
	if size > wholeProse {
		places = places[:0]
		for _, use := range s.Uses {
			places = append(places, reports.Place{File: use.File, Line: use.Line})
		}
	}
	var all []passage
	seen := map[string]bool{"": true}
	for _, place := range places {
		lines := texts[place.File]
		if place.Line < 1 || place.Line > len(lines) {
			continue
		}
		line := strings.TrimSpace(lines[place.Line-1])
		if seen[line] {
			continue
		}
		seen[line] = true
		for sentence := range strings.SplitSeq(line, ". ") {
			all = append(all, passage{text: sentence, place: place, what: "this line"})
		}
	}
	return all
}
