package override

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reverify/extract"
	"reverify/internal/dev/fakebuild"
	"reverify/reports"
)

// Every version of a sentence has a tag of its own, so that it can be followed through merges within the sentence.
var (
	upstreamTag = regexp.MustCompile(`up\d+x`)
	conflict    = regexp.MustCompile(`(?s)<<<<<<< override\n(.*?)=======\n(.*?)>>>>>>> upstream\n`)
	sentenceEnd = regexp.MustCompile(`[A-Z][a-z]* [^.\n]*\.`)
)

const (
	heading = "# Sorting socks\n\nRead all of this before you begin to sort. "
	ending  = "When the basket is empty, turn off the lamp and close the drawer."
)

type madeUpRelease struct {
	version, text string
	build         *extract.Build
}

// story is one random history of a user and of the builds that they meet.
type story struct {
	*user
	random   *rand.Rand
	tags     int
	releases []madeUpRelease
	at       int
	// own has the tags of the user's words. They moved some of upstream's, and accepted or wrote over those in seen.
	own, moved []string
	seen       map[string]bool
	steps      []string
}

func (s *story) tag(prefix string) string {
	s.tags++
	return fmt.Sprintf("%s%dx", prefix, s.tags)
}

func (s *story) sentence(tag string) string {
	words := []string{"Sort"}
	for range 5 + s.random.IntN(4) {
		words = append(words, fmt.Sprintf("%c%c%c%c", 'a'+s.random.IntN(26), 'a'+s.random.IntN(26), 'a'+s.random.IntN(26), 'a'+s.random.IntN(26)))
	}
	return strings.Join(slices.Insert(words, 2, tag), " ") + "."
}

// publish makes five releases. From the third on they have no source, and a scan misses some of their sentences.
func (s *story) publish() {
	line := func() string { return s.sentence(s.tag("up")) + []string{" ", " ", "\n", "\n\n"}[s.random.IntN(4)] }
	var lines []string
	for range 9 {
		lines = append(lines, line())
	}
	for number := range 5 {
		for range s.random.IntN(3) + 1 {
			switch i := s.random.IntN(len(lines)); s.random.IntN(4) {
			case 0:
				lines = slices.Insert(lines, i, line())
			case 1:
				lines = slices.Delete(lines, i, i+1)
			default:
				lines[i] = upstreamTag.ReplaceAllString(lines[i], s.tag("up"))
			}
		}
		r := madeUpRelease{version: fmt.Sprintf("1.0.%d", number), text: heading + strings.Join(lines, "") + ending}
		data := source(r.version, r.text)
		if number >= 2 {
			data = fakebuild.Image(r.version, 6, s.pieces(lines)...)
		}
		r.build = open(s.t, data)
		s.releases = append(s.releases, r)
	}
}

func (s *story) pieces(lines []string) []string {
	pieces := []string{heading}
	for _, line := range lines {
		if s.random.IntN(5) == 0 {
			pieces = append(pieces, "")
		} else {
			pieces[len(pieces)-1] += line
		}
	}
	pieces[len(pieces)-1] += ending
	s.random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	return slices.DeleteFunc(pieces, func(piece string) bool { return piece == "" })
}

func (s *story) run(probed bool) {
	if r := s.releases[s.at]; probed {
		s.probe(r.version, r.text)
	} else {
		s.scanBuild(r.build)
	}
}

// editAtRandom adds a sentence, moves one of upstream's, or changes one word or all of it.
func (s *story) editAtRandom() {
	theirs := slices.DeleteFunc(sentenceEnd.FindAllString(s.Text, -1), func(sentence string) bool {
		return !upstreamTag.MatchString(sentence) || strings.Contains(sentence, "own")
	})
	if len(theirs) == 0 {
		return
	}
	sentence, tag := theirs[s.random.IntN(len(theirs))], s.tag("own")
	switch s.random.IntN(4) {
	case 0:
		s.edit(sentence, sentence+" "+s.sentence(tag))
	case 1:
		s.edit(sentence, strings.TrimSuffix(sentence, ".")+" "+tag+".")
	case 2:
		s.edit(sentence, s.sentence(tag))
		s.seen[upstreamTag.FindString(sentence)] = true
	default:
		s.edit(sentence, "")
		s.edit(ending, sentence+" "+ending)
		s.moved = append(s.moved, upstreamTag.FindString(sentence))
		return
	}
	s.own = append(s.own, tag)
}

// shown returns the tags that the last run's findings quote as a change.
func (s *story) shown() []string {
	var tags []string
	for _, result := range s.Comparison(s.last) {
		if result.Status == reports.Review {
			tags = append(tags, upstreamTag.FindAllString(result.Old+" "+result.New+" "+result.Override, -1)...)
		}
	}
	return tags
}

func (s *story) acceptWhatWasShown() {
	for _, tag := range s.shown() {
		s.seen[tag] = true
	}
	s.accept()
}

func (s *story) step() {
	action := []string{"upgrade", "upgrade", "downgrade", "edit", "edit", "rebase", "rebase", "accept"}[s.random.IntN(8)]
	probed := s.random.IntN(2) == 0
	s.steps = append(s.steps, fmt.Sprint(action, " probed=", probed))
	switch action {
	case "upgrade":
		s.at = min(s.at+1+s.random.IntN(2), len(s.releases)-1)
	case "downgrade":
		s.at = max(s.at-1, 0)
	case "edit":
		s.editAtRandom()
	}
	s.run(probed)
	switch {
	case action == "accept":
		s.acceptWhatWasShown()
	case action == "rebase" && s.last.Err == nil && s.hasBaseline():
		s.rebase()
		s.Text = conflict.ReplaceAllStringFunc(s.Text, s.resolve)
	}
}

// resolve takes upstream's side of a conflict at times, unless that would undo an edit.
func (s *story) resolve(marked string) string {
	sides := conflict.FindStringSubmatch(marked)
	isAtStake := func(tag string) bool { return strings.Contains(marked, tag) }
	if slices.ContainsFunc(slices.Concat(s.own, s.moved), isAtStake) || s.random.IntN(2) == 0 {
		return sides[1]
	}
	return sides[2]
}

// problem looks at the build with the probe, and says what was lost.
func (s *story) problem() string {
	for _, tag := range s.own {
		if strings.Count(s.Text, tag) != 1 {
			return "the user's " + tag + " is not there once"
		}
	}
	s.run(true)
	bundled, shown := s.releases[s.at].text, s.shown()
	for _, tag := range upstreamTag.FindAllString(bundled+s.Text, -1) {
		isMerged := strings.Count(bundled, tag) == strings.Count(s.Text, tag)
		if !isMerged && !s.seen[tag] && !slices.Contains(shown, tag) {
			return tag + " differs from upstream, and is no finding"
		}
	}
	return ""
}

func TestNoOrderOfCommandsLosesAChangeOrTheUsersWords(t *testing.T) {
	for seed := range uint64(100) {
		s := &story{user: newUser(t, ""), random: rand.New(rand.NewPCG(seed, 1)), seen: map[string]bool{}}
		s.publish()
		s.at = s.random.IntN(3)
		s.Text = s.releases[s.random.IntN(s.at+1)].text
		s.editAtRandom()
		s.run(s.random.IntN(2) == 0)
		s.acceptWhatWasShown()
		for range 12 {
			s.step()
			if problem := s.problem(); problem != "" {
				t.Fatalf("seed %d, after %q: %s\noverride:\n%s\n\nbundled:\n%s\n\nbaseline:\n%s\n\nmerged:\n%s", seed, s.steps, problem,
					s.Text, s.releases[s.at].text, s.Accepted.Marked(), strings.Join(s.Merged.Lines, "\n"))
			}
		}
	}
}
