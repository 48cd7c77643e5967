package pipeline

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"reverify/fetch"
	"reverify/internal/changelog"
	"reverify/internal/check/notes"
	"reverify/internal/check/notes/rank"
	"reverify/internal/config"
	"reverify/internal/state/lastrun"
	"reverify/internal/stepname"
	"reverify/reports"
)

type gatheredNotes struct {
	fetch.Document
	log changelog.Log
	err error
}

func (in *inputs) fetchNotes() (n gatheredNotes) {
	source := in.Config.Path(cmp.Or(in.Config.Changelog, config.DefaultChangelog))
	if n.Document, n.err = in.Client.Changelog(in.ctx, source); n.err == nil {
		n.log, n.err = changelog.Parse(n.Text)
	}
	if n.err != nil {
		n.err = fmt.Errorf("%s: %w", redacted(source), n.err)
	}
	return n
}

// redacted keeps a password in an address out of reports.
func redacted(source string) string {
	if address, err := url.Parse(source); err == nil && address.User != nil {
		address.User = nil
		return address.String()
	}
	return source
}

func (n gatheredNotes) webAddress() string {
	if fetch.IsURL(n.Source) {
		return redacted(n.Source)
	}
	return ""
}

func changelogStep(in *inputs) outcome {
	fetched := in.notes()
	review := notes.Review{
		Log: fetched.log, URL: fetched.webAddress(), Version: in.version(), Accepted: in.accepted.Changelog,
	}
	gathering := redirection("the changelog", fetched.RedirectedTo)
	if fetched.err != nil {
		unread := notChecked("changelog", "the changelog was not read: "+fetched.err.Error(),
			"run again when it can be read, or pass --changelog")
		review.Log, review.URL, review.Embedded = in.embeddedNotes(), "", true
		if review.Log == nil {
			return unread
		}
		gathering = unread.results
	}
	if review.Version == "" {
		return in.noVersion(stepname.Changelog)
	}
	review.Mine = rank.Mine{Setup: in.setup(), Interests: in.interests(), OS: in.build().OS()}
	ranking := review.Rank()
	record, canAccept := review.Record()
	return outcome{given: func(others []reports.Result) outcome {
		results, entries := review.Results(ranking, others)
		return outcome{results: append(results, gathering...), record: func(done *lastrun.Run) {
			done.Report.Notes = entries
			if canAccept {
				done.Update.Changelog = record
			}
		}}
	}}
}

// embeddedNotes is nil if the build holds none that can be read.
func (in *inputs) embeddedNotes() changelog.Log {
	if in.build().Build == nil {
		return nil
	}
	text, _ := in.build().Notes()
	log, _ := changelog.Parse(text)
	return log
}

func redirection(what, to string) []reports.Result {
	if to == "" {
		return nil
	}
	return []reports.Result{{
		ID: what, Status: reports.Pass, Noted: true,
		Message: what + " was redirected to another host, " + to, Group: "redirected to another host, " + hostOf(to),
	}}
}

func hostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Host
	}
	return address
}

// interests returns what the config asks about, beyond the setup's own names.
func (in *inputs) interests() []rank.Interest {
	var all []rank.Interest
	for _, o := range in.Config.Overrides {
		places := []reports.Place{{File: o.File}}
		all = append(all, rank.Interest{Name: o.Skill, Why: "which you override", Places: places, IsOverridden: true})
	}
	for _, word := range in.Config.Watch {
		all = append(all, rank.Interest{Name: word, Why: "which you watch", IsWatched: true})
	}
	for _, c := range in.registry.Claims {
		var places []reports.Place
		for _, mention := range c.In {
			places = append(places, reports.Place{File: mention.Article, Excerpt: mention.Excerpt})
		}
		// A rung or a row of several words is a description, and no name.
		parts := slices.DeleteFunc(append(slices.Clone(c.Items), c.Row), func(part string) bool {
			return strings.Contains(part, " ")
		})
		for _, name := range append(parts, c.Name) {
			all = append(all, rank.Interest{Name: name, Why: "which a claim of yours is about", Places: places})
		}
	}
	return all
}
