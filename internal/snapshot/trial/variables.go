package trial

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/jsontree"
)

// hookVariables is the settings' env. It goes to a hook through a file, as the build must not get it:
// it can hold a secret, and could lead the build away from the stub.
type hookVariables struct {
	values           map[string]string
	asJSON, asScript string
	launcher         []string
}

var variableName = lazy.Regexp(`^[A-Za-z_]\w*$`)

// shortestSecret keeps switches such as "true" readable in a hook's output.
const shortestSecret = 8

func variablesOf(layers Layers, dir string, launcher []string) hookVariables {
	v := hookVariables{map[string]string{}, dir + "/variables.json", dir + "/variables.sh", launcher}
	for _, layer := range layers {
		for _, variable := range layer.Original.Root.Get("env").Children {
			if variableName().MatchString(variable.Key) {
				v.values[variable.Key] = variable.Text
			}
		}
	}
	return v
}

func (v hookVariables) save() error {
	var script strings.Builder
	for name, value := range v.values {
		fmt.Fprintf(&script, "export %s=%s\n", name, shellQuoted(value))
	}
	data, err := json.Marshal(v.values)
	return errors.Join(err, os.WriteFile(v.asJSON, data, 0o600),
		os.WriteFile(v.asScript, []byte(script.String()), 0o600))
}

func shellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// giveTo returns a hook that loads the variables and then does what the original does.
func (v hookVariables) giveTo(hook jsontree.Node) jsontree.Node {
	command, args := hook.Get("command"), hook.Get("args")
	switch {
	case len(v.values) == 0:
	case args.Kind == jsontree.Array:
		var before []jsontree.Node
		for _, arg := range slices.Concat(v.launcher[1:], []string{v.asJSON, command.Text}) {
			before = append(before, jsontree.Node{Kind: jsontree.String, Text: arg})
		}
		args.Children, command.Text = append(before, args.Children...), v.launcher[0]
		hook = hook.With(args)
	case usesPowerShell(hook):
		command.Text = fmt.Sprintf(`(Get-Content -Raw -Encoding UTF8 -LiteralPath '%s' | ConvertFrom-Json).PSObject.Properties`+
			` | ForEach-Object { [Environment]::SetEnvironmentVariable($_.Name, $_.Value) }; %s`,
			strings.ReplaceAll(v.asJSON, "'", "''"), command.Text)
	default:
		command.Text = ". " + shellQuoted(v.asScript) + "; " + command.Text
	}
	return hook.With(command)
}

// Quotable returns a hook's output with each value that could be a secret replaced by its variable's name.
func (c HookCall) Quotable(output string) string {
	longestFirst := func(a, b string) int { return cmp.Or(len(c.variables[b])-len(c.variables[a]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(c.variables), longestFirst) {
		if value := c.variables[name]; len(value) >= shortestSecret {
			output = strings.ReplaceAll(output, value, "$"+name)
		}
	}
	return output
}

// Launch runs a hook's program with the variables in a file, on this process's streams, and returns its exit code.
func Launch(ctx context.Context, file, program string, args []string) (int, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return 0, err
	}
	var values map[string]string
	if err := json.Unmarshal(data, &values); err != nil {
		return 0, err
	}
	for name, value := range values {
		_ = os.Setenv(name, value) // in this process, so that a PATH among them finds the program
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err = cmd.Run()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		return exit.ExitCode(), nil
	}
	return 0, err
}
