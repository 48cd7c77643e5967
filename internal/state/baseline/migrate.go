package baseline

import "strings"

// stored is a file of any format. Format 2 only added parts to format 1. Format 3 has Accepted in place of three lists.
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
	for skill, text := range s.Texts {
		// Only a probe can have contradicted a scan. The hashes do not say which of them were for that.
		for i := 0; s.Format < 3 && text.Method == "probe" && i < len(text.Differences); i++ {
			b.Accepted.set(anyFile, DisagreementID(skill, text.Differences[i]), Kept{})
		}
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

// DisagreementID is the id of the result for a scan that the probe contradicts, given the hash of their difference.
func DisagreementID(skill, hash string) string { return skill + ":disagreement:" + hash }

// withoutEditsOf drops the migrated hashes that turn out to be of the user's own edits.
func (a Accepted) withoutEditsOf(texts map[string]Text) Accepted {
	for skill, text := range texts {
		for _, hash := range text.Differences {
			delete(a[anyFile], DisagreementID(skill, hash))
		}
	}
	return a
}
