package followup

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"reverify/fetch"
	"reverify/internal/base/lazy"
	"reverify/internal/base/plural"
	"reverify/internal/base/release"
	"reverify/internal/base/textfile"
	"reverify/internal/setup/versionline"
	"reverify/internal/state/lastrun"
	"reverify/internal/stepname"
	"reverify/reports"
)

// Stamping is what bringing the version lines up to a run's build would change.
type Stamping struct {
	// Files names those that change.
	Files []string
	Diff  string
	// Untouched describes each line that would still name an old version, and OnTheWeb has the pages that cannot be edited.
	Untouched, OnTheWeb []string
	// Refusal says why the files cannot yet claim to be checked against the build, and what to do.
	Refusal string

	stamps []*stamp
}

// stamp is a file with its version lines brought up to date.
type stamp struct {
	textfile.Edit
	// paths has each way in which the config reaches the file: through a link, or in other capitals.
	paths []string
	// replaced has the numbers of the lines that change.
	replaced map[int]bool
}

// Stamping writes nothing.
func (p Project) Stamping(run lastrun.Run, date string) (Stamping, error) {
	version, s := run.Report.Version, Stamping{Refusal: refusal(run)}
	if version == "" || len(p.Config.Versions) == 0 {
		return s, errors.New("this needs patterns under versions in the config, and a run on a build")
	}
	var old []string
	for _, line := range p.Config.Versions {
		if fetch.IsURL(line.File) {
			s.OnTheWeb = append(s.OnTheWeb, line.File)
			continue
		}
		each, err := s.open(line.File, p.Config.Path(line.File))
		if err != nil {
			return s, err
		}
		pattern, _ := versionline.Compile(line.Pattern) // the config's validation has tried it
		if found, matches := pattern.Find(each.File.Raw); !matches {
			return s, fmt.Errorf("no line of %s matches %q; restore the line or correct the pattern", line.File, line.Pattern)
		} else if found.Version != version {
			each.Raw, each.replaced[found.Number] = pattern.Update(each.Raw, version, date), true
			old = append(old, found.Version)
		}
	}
	user := p.Setup()
	for _, each := range s.stamps {
		s.Untouched = append(s.Untouched, each.untouched(old, version)...)
		if each.Changed() {
			s.Files, s.Diff = append(s.Files, each.Name), s.Diff+user.Gate.Text(each.Diff())
		}
	}
	for _, file := range user.Files {
		if s.stampOf(file.Path) == nil {
			other := stamp{Edit: textfile.Edit{Name: file.Name, Raw: strings.Join(file.Lines, "\n")}}
			s.Untouched = append(s.Untouched, other.untouched(old, version)...)
		}
	}
	return s, nil
}

// open returns the one stamp of a file, by whichever path it is reached.
func (s *Stamping) open(name, path string) (*stamp, error) {
	if each := s.stampOf(path); each != nil {
		each.paths = append(each.paths, path)
		return each, nil
	}
	file, err := textfile.Open(path)
	each := &stamp{textfile.Edit{Name: name, File: file, Raw: file.Raw}, []string{path}, map[int]bool{}}
	s.stamps = append(s.stamps, each)
	return each, err
}

func (s *Stamping) stampOf(path string) *stamp {
	if at := slices.IndexFunc(s.stamps, func(each *stamp) bool { return textfile.Same(each.File.Path, path) }); at >= 0 {
		return s.stamps[at]
	}
	return nil
}

var anyVersion = lazy.Regexp(release.Pattern)

// untouched describes each line that would still name an old version, and each version line that names a second one.
func (s stamp) untouched(old []string, version string) (remarks []string) {
	for i, line := range strings.Split(s.Raw, "\n") {
		says, isReplaced := "says", s.replaced[i+1]
		if isReplaced {
			says = "gets " + version + ", but also says"
		}
		stale := slices.DeleteFunc(anyVersion().FindAllString(line, -1), func(found string) bool {
			return found == version || !isReplaced && !slices.Contains(old, found)
		})
		if len(stale) > 0 {
			remarks = append(remarks, fmt.Sprintf("%s:%d %s %s", s.Name, i+1, says, strings.Join(slices.Compact(stale), ", ")))
		}
	}
	return remarks
}

func refusal(run lastrun.Run) string {
	switch open := Open(run); {
	case len(open) > 0:
		return fmt.Sprintf("the last run has %s open:\n%sFix what is wrong and run again, "+
			"`reverify accept` what needs no edit", plural.Count(len(open), "result"), List(open))
	case run.Partial:
		return "the last run left out some steps; run them all"
	case run.Sources.NoProbe:
		return "the last run did not start the build; run without --no-probe"
	case run.IsDowngrade() && !run.Accepted:
		return "the last run was on a downgrade; accept it with `reverify accept --downgrade`"
	}
	return ""
}

// HasStaleVersionLines reports whether a run found one that names another version.
func HasStaleVersionLines(run lastrun.Run) bool {
	return slices.ContainsFunc(run.Report.Results, func(r reports.Result) bool {
		return r.Step == stepname.Versions && r.Status.IsFinding()
	})
}

// Save replaces each file under each of its paths, as replacing it parts a hard link from the others.
func (s Stamping) Save() (err error) {
	for _, each := range s.stamps {
		for _, path := range each.paths {
			if each.File.Path = path; each.Changed() {
				err = errors.Join(err, each.Save())
			}
		}
	}
	return err
}
