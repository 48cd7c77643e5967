package probe

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Experiment is one start of the build. It has a Prompt, Steps or a Command.
type Experiment struct {
	// Prompt is the only prompt of a session, and Calls is what the stub answers it with.
	Prompt string
	Calls  []Call
	// Steps are put to one session, each once the last is answered. Only a prompt makes the build send a request.
	Steps []Step
	// Command is the whole command line of a start that is no session, such as --help.
	Command []string

	Args []string
	Env  map[string]string
	// Settings and Agents, by name, go into the scratch config folder.
	Settings json.RawMessage
	Agents   map[string]string
	// ConfigFiles go into the config folder and WorkFiles into the working folder, by their paths with forward slashes.
	ConfigFiles, WorkFiles map[string]string
	// ProjectScope makes the session read the working folder's .claude as well.
	ProjectScope bool
	// Debug fills the observation's Debug.
	Debug bool
}

// Step is a prompt or a control request.
type Step struct {
	Prompt string
	// Calls is what the stub answers the prompt with. A subagent can outlast its step, so start those last.
	Calls []Call
	// OnlyLaunch ends the step once each call has failed or has started a subagent with a Marker.
	OnlyLaunch bool
	// Control is the request's subtype, such as initialize or get_settings. Model goes with set_model.
	Control, Model string
	// Env goes with apply_flag_settings, and changes variables for the rest of the session. An empty value unsets one.
	Env map[string]string
	// Listeners go with initialize.
	Listeners []Listener
}

// Call is a tool call that the stub makes.
type Call struct {
	Tool  string
	Input json.RawMessage
}

const (
	scratchPrefix = "reverify-probe-"
	configFolder  = ".claude"
	workFolder    = "work"
	tempFolder    = "tmp"
)

// inherited is all that the build gets of this process's environment.
var inherited = []string{
	"PATH", "PATHEXT", "SystemRoot", "SystemDrive", "windir", "ComSpec", "ProgramFiles", "CLAUDE_CODE_GIT_BASH_PATH",
}

func (e Experiment) steps() []Step {
	if e.Prompt != "" {
		return []Step{{Prompt: e.Prompt, Calls: e.Calls}}
	}
	return e.Steps
}

func (e Experiment) arguments() []string {
	if e.Command != nil {
		return e.Command
	}
	args := []string{"-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"}
	// On Windows the scratch folder lies inside the user's profile, whose files would count as a project's.
	if e.ProjectScope {
		args = append(args, "--setting-sources", "user,project,local", "--strict-mcp-config")
	} else {
		args = append(args, "--setting-sources", "user")
	}
	if e.Debug {
		args = append(args, "--debug-to-stderr") // a debug file is written too late for a build that is ended
	}
	// Some builds begin in a mode that asks a model before every call.
	if !slices.Contains(e.Args, "--permission-mode") {
		args = append(args, "--permission-mode", "default")
	}
	return append(args, e.Args...)
}

func (e Experiment) writeFiles(home string) error {
	config, work := map[string]string{}, map[string]string{}
	maps.Copy(config, e.ConfigFiles)
	maps.Copy(work, e.WorkFiles)
	for name, definition := range e.Agents {
		config["agents/"+name+".md"] = definition
	}
	if e.Settings != nil {
		config["settings.json"] = string(e.Settings)
	}
	if e.ProjectScope {
		work[".git/HEAD"] = "ref: refs/heads/main\n" // the build looks no higher than a repository's root
	}
	for folder, files := range map[string]map[string]string{configFolder: config, workFolder: work, tempFolder: nil} {
		if err := writeFolder(filepath.Join(home, folder), files); err != nil {
			return err
		}
	}
	return nil
}

func writeFolder(dir string, files map[string]string) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	for name, text := range files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%s would lie outside the scratch folder", name)
		}
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// environment starts from nothing, and sets the isolation last so that no experiment can undo it.
func (e Experiment) environment(home, stubURL string) []string {
	env := map[string]string{
		concurrencyVariable:  "16",
		"ENABLE_TOOL_SEARCH": "false", // or most tools' inputs are not sent
	}
	for _, name := range inherited {
		if value, isSet := os.LookupEnv(name); isSet {
			env[name] = value
		}
	}
	maps.Copy(env, e.Env)
	if e.ProjectScope {
		env["CLAUDE_CODE_DISABLE_CLAUDE_MDS"] = "1" // those are read from every folder above
	}
	temp := filepath.Join(home, tempFolder)
	maps.Copy(env, map[string]string{
		"HOME": home, "USERPROFILE": home, "CLAUDE_CONFIG_DIR": filepath.Join(home, configFolder),
		"APPDATA": filepath.Join(home, "AppData", "Roaming"), "LOCALAPPDATA": filepath.Join(home, "AppData", "Local"),
		"TMPDIR": temp, "TEMP": temp, "TMP": temp, "CLAUDE_CODE_TMPDIR": temp, "XDG_RUNTIME_DIR": temp,
		"ANTHROPIC_BASE_URL": stubURL, "ANTHROPIC_API_KEY": "dummy",
		"HTTPS_PROXY": stubURL, "HTTP_PROXY": stubURL, "NO_PROXY": "127.0.0.1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1",
	})
	var pairs []string
	for name, value := range env {
		pairs = append(pairs, name+"="+value)
	}
	return pairs
}
