package rehearsal

import (
	"maps"
	"path"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/session"
	"reverify/internal/setup"
)

var (
	firstChoice = lazy.Regexp(`\{([^,{}]*),[^{}]*\}|(?:\||, ).*`)
	wildcards   = strings.NewReplacer("**/", "", "**", Anything, "*", Anything, "?", "z")
	plainPath   = lazy.Regexp(`^` + session.WorkDir + `/[\w./ ()+-]+$`)
)

// Example returns a path that a masked pattern plainly means.
func Example(pattern string) string {
	if strings.HasSuffix(pattern, "/") {
		pattern += Anything
	}
	return wildcards.Replace(firstChoice().ReplaceAllString(pattern, "$1"))
}

// meant returns the files whose reading should load a rule with paths, or a subfolder's instructions.
func (f *File) meant() (files []string) {
	if f.Part != Memory {
		return nil
	} else if f.IsNested() {
		return []string{path.Join(path.Dir(f.Path), Anything+".txt")}
	}
	for _, pattern := range f.Asks.Get("paths").Values {
		files = append(files, path.Join(session.WorkDir, Example(strings.ReplaceAll(pattern, `\`, "/"))))
	}
	return files
}

// IsNested tells the instructions of a project's subfolder, which the build loads once it reads a file there.
func (f *File) IsNested() bool {
	return f.Layer == setup.ProjectScope && nestedFile().MatchString(f.Within)
}

// reads returns those of the meant files that can be made side by side.
func (c *Copy) reads() (files []string) {
	for _, file := range c.Files {
		files = append(files, file.meant()...)
	}
	folders := strings.Join(slices.Concat(files, slices.Collect(maps.Keys(c.Script.Files))), "\n")
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(files))), func(file string) bool {
		return !plainPath().MatchString(file) || strings.Contains(folders, file+"/")
	})
}

// readMeant puts the meant files in a script, and has its prompt followed by a Read of each.
func (c *Copy) readMeant(script *session.Script) {
	script.Files = maps.Clone(script.Files)
	for _, file := range c.reads() {
		script.Put(file, "x")
		read := session.Call{Tool: "Read", Input: session.JSON(map[string]string{"file_path": session.Home + "/" + file})}
		script.Steps[promptStep].Calls = append(script.Steps[promptStep].Calls, read)
	}
}

// afterReading notes which files the build loaded after those calls, and for which it had every reason to.
func (c *Copy) afterReading(t session.Transcript, seen []Seen) {
	reads, results, sent := c.reads(), t.Answers[promptStep].Results, ""
	for _, request := range t.Requests[1:] {
		sent += request.Context
	}
	for i, file := range c.Files {
		seen[i].ToldLater = reads != nil && !seen[i].Told && strings.Contains(sent, file.mark+"body")
		seen[i].WasDue = file.meant() != nil && !slices.ContainsFunc(file.meant(), func(meant string) bool {
			at := slices.Index(reads, meant)
			return at < 0 || !results[at].Returned || results[at].IsError
		})
	}
}
