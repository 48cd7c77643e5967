package snapshot

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"
)

// Record is a snapshot by the names of its facts, in a form small enough to store.
type Record struct {
	OS    string              `json:"os"`
	Mode  string              `json:"mode,omitempty"`
	Facts map[string][]string `json:"facts"`
	// Texts has the texts that were asked for, each whole or as a hash.
	Texts map[string]string `json:"texts,omitempty"`
}

const hashPrefix = "sha256:"

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s%x", hashPrefix, sum[:6])
}

// Record keeps every fact, and of the texts those that are wanted. A prompt or a tool's description is kept as a hash.
func (s Snapshot) Record(wanted func(Topic) bool) Record {
	record := Record{OS: s.OS, Mode: s.Mode, Facts: s.Facts(), Texts: map[string]string{}}
	for topic, values := range s.topics() {
		if !topic.IsText() || !wanted(topic) {
			continue
		}
		text := values[0]
		if topic.Aspect == Prompt || topic.Kind == ToolKind {
			text = hash(text)
		}
		record.Texts[topic.Fact()] = text
	}
	return record
}

// Parts returns the parts that the record has facts of.
func (r Record) Parts() map[Part]bool {
	parts := map[Part]bool{}
	for fact := range r.Facts {
		parts[PartOf(fact)] = true
	}
	return parts
}

// Over returns the record with the parts that it lacks taken from an older one of the same mode and system.
func (r Record) Over(old Record) Record {
	if now := (Snapshot{OS: r.OS, Mode: r.Mode}); !now.SameMode(old) || !now.SameSystem(old) {
		return r
	}
	has := r.Parts()
	r.Facts, r.Texts = withParts(r.Facts, old.Facts, has), withParts(r.Texts, old.Texts, has)
	return r
}

func withParts[V any](facts, old map[string]V, has map[Part]bool) map[string]V {
	all := map[string]V{}
	maps.Copy(all, facts)
	for fact, value := range old {
		if !has[PartOf(fact)] {
			all[fact] = value
		}
	}
	return all
}

func (r Record) lookUp(topic Topic) (values []string, known bool) {
	if topic.IsText() {
		text, known := r.Texts[topic.Fact()]
		return []string{text}, known
	}
	values, known = r.Facts[topic.Fact()]
	if known || topic != (Topic{Kind: AliasKind}) {
		return values, known
	}
	for fact := range r.Facts { // the first format has no list of aliases
		if words := strings.Split(fact, "."); len(words) == 3 && words[0] == "alias" && words[2] == "model" {
			values = append(values, words[1])
		}
	}
	return values, values != nil
}
