package baseline

import "strings"

// stored is a file of any format. Format 2 only added parts to format 1. Format 3 has Accepted in place of two lists.
type stored struct {
	Baseline
	Lint struct {
		Version string
		Kept    []string
	}
	Trials struct {
		Trials
		Warnings []string
	} `json:"trials"`
}

func (s stored) migrated() Baseline {
	b := s.Baseline
	b.Trials = s.Trials.Trials
	if b.Accepted == nil {
		b.Accepted = Accepted{}
	}
	for _, id := range s.Trials.Warnings {
		b.Accepted.set(anyFile, id, Kept{})
	}
	for _, entry := range s.Lint.Kept {
		if strings.HasPrefix(entry, "left alone: ") { // that result was kept by its message
			entry = "harmless"
		}
		// An entry is an id, or "ID in FILE" where either can hold " in " too.
		parts := strings.Split(entry, " in ")
		if len(parts) == 1 {
			b.Accepted.set(anyFile, entry, Kept{})
		}
		for i := 1; i < len(parts); i++ {
			b.Accepted.set(strings.Join(parts[i:], " in "), strings.Join(parts[:i], " in "), Kept{})
		}
	}
	return b
}
