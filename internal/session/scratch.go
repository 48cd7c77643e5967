package session

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"reverify/internal/base/lazy"
)

const (
	scratchPrefix = "reverify-probe-"
	tempDir       = "tmp"
	stateFile     = ConfigDir + "/.claude.json"
	settingsFile  = ConfigDir + "/settings.json"
)

// scratch is the home of one start.
type scratch struct {
	home, stubURL string
	// project is the build's name for the working folder's transcripts.
	project string
	// fill replaces the placeholders.
	fill *strings.Replacer
}

var notAlphanumeric = lazy.Regexp(`[^a-zA-Z0-9]`)

func newScratch() (*scratch, error) {
	home, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return nil, err
	}
	if resolved, err := filepath.EvalSymlinks(home); err == nil { // as the build will name it
		home = resolved
	}
	return &scratch{home: home, project: notAlphanumeric().ReplaceAllString(filepath.Join(home, WorkDir), "-")}, nil
}

// hide brings Home back. On a request's long text, a Replacer takes many times as long.
func (s *scratch) hide(text string) string {
	for _, form := range slices.Compact([]string{strings.ReplaceAll(s.home, `\`, `\\`), s.home, filepath.ToSlash(s.home)}) {
		text = strings.ReplaceAll(text, form, Home)
	}
	return strings.ReplaceAll(text, s.project, "PROJECT")
}

func (s *scratch) useStub(url string) {
	s.stubURL, s.fill = url, strings.NewReplacer(Home, filepath.ToSlash(s.home), Stub, url)
}

// remove tries again, because Windows releases an ended process's files a moment late.
func (s *scratch) remove() {
	for attempt := 0; os.RemoveAll(s.home) != nil && attempt < 20; attempt++ {
		time.Sleep(100 * time.Millisecond)
	}
}

// files returns the script's files with those that every start needs. migrated is the state of a migrated home.
func (s Script) files(migrated string) map[string]File {
	folder := File{Mode: fs.ModeDir}
	files := map[string]File{ConfigDir: folder, WorkDir: folder, tempDir: folder}
	if s.Project { // the build looks no higher than a repository's root
		files[WorkDir+"/.git/HEAD"] = File{Data: []byte("ref: refs/heads/main\n")}
	}
	maps.Copy(files, s.Files)
	state := map[string]json.RawMessage{}
	_ = json.Unmarshal([]byte(migrated), &state) // none is needed for most starts
	if s.Trusted {
		state["projects"] = []byte(`{"` + Home + "/" + WorkDir + `":{"hasTrustDialogAccepted":true}}`)
	}
	own, hasOwn := files[stateFile]
	if len(state) > 0 && (!hasOwn || json.Unmarshal(own.Data, &state) == nil) {
		files[stateFile] = File{Data: JSON(state)}
	}
	return files
}

func (s *scratch) write(files map[string]File) error {
	for name, file := range files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%s would lie outside the scratch folder", name)
		}
		folder := name
		if !file.Mode.IsDir() {
			folder = path.Dir(name)
		}
		err := os.MkdirAll(filepath.Join(s.home, folder), 0o700)
		if err == nil && !file.Mode.IsDir() {
			err = os.WriteFile(filepath.Join(s.home, name), []byte(s.fill.Replace(string(file.Data))), file.Mode.Perm()|0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkAbove refuses to let the build start the servers of a file that is not the script's.
func (s *scratch) checkAbove() error {
	for dir := s.home; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if _, err := os.Stat(filepath.Join(dir, ".mcp.json")); err == nil {
			return fmt.Errorf("%w: %s", ErrServersAbove, filepath.Join(dir, ".mcp.json"))
		}
	}
	return nil
}

func (s *scratch) collect(patterns []string) map[string]string {
	files := map[string]string{}
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(s.home), pattern) // a bad pattern matches nothing
		for _, name := range names {
			if data, err := os.ReadFile(filepath.Join(s.home, name)); err == nil {
				files[s.hide(name)] = s.hide(string(data))
			}
		}
	}
	return files
}

// inherited is all that the build gets of this process's environment.
var inherited = []string{
	"PATH", "PATHEXT", "SystemRoot", "SystemDrive", "windir", "ComSpec", "ProgramFiles", "CLAUDE_CODE_GIT_BASH_PATH",
}

// ConcurrencyVariable is set to ForcedConcurrency, which replaces a figure computed from the machine's processors.
const (
	ConcurrencyVariable = "CLAUDE_CODE_WORKFLOW_MAX_CONCURRENT_AGENTS"
	ForcedConcurrency   = "16"
)

// environment starts from nothing, and sets the isolation last so that no script can undo it.
func (s *scratch) environment(script Script) map[string]string {
	env := map[string]string{
		ConcurrencyVariable:  ForcedConcurrency,
		"ENABLE_TOOL_SEARCH": "false", // or most tools' inputs are not sent
		"IS_SANDBOX":         "1",     // or root is refused bypassPermissions
	}
	for _, name := range inherited {
		if value, isSet := os.LookupEnv(name); isSet {
			env[name] = value
		}
	}
	if script.Unrecorded {
		env["CLAUDE_CODE_SKIP_PROMPT_HISTORY"] = "1"
	}
	if script.Lean {
		env["CLAUDE_CODE_DISABLE_ATTACHMENTS"], env["CLAUDE_CODE_DISABLE_AUTO_MEMORY"] = "1", "1"
	}
	maps.Copy(env, regions[script.Mode.Name])
	maps.Copy(env, script.Mode.Env)
	for name, value := range script.Env {
		env[name] = s.fill.Replace(value)
	}
	if script.Lean || script.Project && !script.Memory {
		env["CLAUDE_CODE_DISABLE_CLAUDE_MDS"] = "1"
	}
	maps.Copy(env, script.Mode.credentials())
	for _, name := range addresses {
		env[name] = s.stubURL
	}
	temp := filepath.Join(s.home, tempDir)
	maps.Copy(env, map[string]string{
		"HOME": s.home, "USERPROFILE": s.home, "CLAUDE_CONFIG_DIR": filepath.Join(s.home, ConfigDir),
		"APPDATA": filepath.Join(s.home, "AppData", "Roaming"), "LOCALAPPDATA": filepath.Join(s.home, "AppData", "Local"),
		"TMPDIR": temp, "TEMP": temp, "TMP": temp, "CLAUDE_CODE_TMPDIR": temp, "XDG_RUNTIME_DIR": temp,
		"NO_PROXY": "127.0.0.1", "AWS_EC2_METADATA_DISABLED": "true", "METADATA_SERVER_DETECTION": "none",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1",
		"CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
	})
	return env
}
