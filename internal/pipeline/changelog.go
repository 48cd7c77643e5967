package pipeline

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"reverify/fetch"
	"reverify/internal/base/lazy"
	"reverify/internal/changelog"
	"reverify/internal/check/notes"
	"reverify/internal/config"
	"reverify/internal/setup"
	"reverify/internal/state/lastrun"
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

func (in *inputs) review() notes.Review {
	return notes.Review{Log: in.notes().log, URL: in.notes().webAddress(), Version: in.version(), Accepted: in.accepted.Changelog}
}

func changelogStep(in *inputs) outcome {
	if err := in.notes().err; err != nil {
		return notChecked("changelog", "the changelog was not read: "+err.Error(), "run again when it can be read, or pass --changelog")
	}
	if in.version() == "" {
		return in.noVersion("changelog")
	}
	review := in.review()
	review.Subjects = in.subjects()
	results := append(review.Results(), redirection("the changelog", in.notes().RedirectedTo)...)
	for _, err := range in.setup().Errs {
		results = append(results, reports.Result{ID: "settings", Status: reports.Unknown, Next: "check the settings file named in the config",
			Message: "entries were not matched against a settings file: " + err.Error()})
	}
	if len(in.setup().Errs) > 0 {
		return outcome{results: results} // the entries stay due
	}
	record := review.Record()
	return outcome{results: results, record: func(done *lastrun.Run) { done.Update.Changelog = record }}
}

func redirection(what, to string) []reports.Result {
	if to == "" {
		return nil
	}
	return []reports.Result{{ID: what, Status: reports.Pass, Noted: true, Message: what + " was redirected to another host, " + to,
		Group: "redirected to another host, " + hostOf(to)}}
}

func hostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Host
	}
	return address
}

var variableOrFlag = lazy.Regexp(`^(?:[A-Z]+_[A-Z_0-9]+|--[a-z-]+|/[a-z-]+)$`)

func (in *inputs) subjects() []notes.Subject {
	var subjects []notes.Subject
	seen := map[string]bool{"": true}
	add := func(name string, role notes.Role, why string) {
		if !seen[name] {
			seen[name] = true
			subjects = append(subjects, notes.Subject{Name: name, Role: role, Why: why})
		}
	}
	for _, use := range in.setup().Uses {
		if use.Role != setup.Model {
			add(use.Name, notes.Setting, "set in "+use.File)
		}
	}
	for _, o := range in.Config.Overrides {
		add(o.Skill, notes.Skill, "which you override")
	}
	for _, word := range in.Config.Watch {
		add(word, notes.Watched, "which you watch")
	}
	for _, c := range in.registry.Claims {
		add(c.Name, notes.Claimed, "the subject of claim "+c.ID)
		for _, name := range slices.Concat(c.Items, []string{c.Row}) {
			if variableOrFlag().MatchString(name) {
				add(name, notes.Claimed, "named in claim "+c.ID)
			}
		}
	}
	return subjects
}
