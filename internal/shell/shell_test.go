package shell

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func shown(commands []Command) string {
	var lines []string
	for _, command := range commands {
		var words []string
		for _, word := range command.Words {
			words = append(words, word.Text)
		}
		lines = append(lines, strings.Join(words, "|"))
	}
	return strings.Join(lines, "; ")
}

func TestWordsAreSplitAndExpandedAsTheShellWould(t *testing.T) {
	for _, c := range []struct {
		language   Language
		text, want string
	}{
		{POSIX, `~/a\ b.sh '~/c' "~/d" "$HOME/e" '$HOME'`, "⟦HOME⟧/a b.sh|~/c|~/d|⟦HOME⟧/e|$HOME"},
		{POSIX, `a && env X=1 timeout 5 bash -c '~/b.sh "$1"' || c > d.sh`, "a; ⟦HOME⟧/b.sh|⟦1⟧; c"},
		{POSIX, "F='-p --verbose'; A=(--model 'a b'); claude $F \"${A[@]}\" \"${M:-opus}\"", "claude|-p|--verbose|--model|a b|opus"},
		{POSIX, "M=a; [ x ] && M=b; claude $M", "[|x|]; claude|⟦⟧"},
		{POSIX, "S=$(cat <<'EOF'\n{\"a\": 1}\nEOF\n)\nb \"$S\"", `cat; b|{"a": 1}`},
		{POSIX, `py C:\Users\a.py`, `py|C:\Users\a.py`},
		{POSIX, "a\nif then", "a"},
		{POSIX, `pwsh -Command "& 'C:\a b.ps1'; exit 1"`, `C:\a b.ps1; exit|1`},
		{PowerShell, "$p = \"$env:UserProfile\\a.ps1\" # it's\nif (x) { & $p }\n$o = claude -p `\n 'it''s'", `if; x; ⟦USERPROFILE⟧\a.ps1; claude|-p|it's`},
		{Batch, `cmd /c %USERPROFILE%\a.cmd`, `⟦USERPROFILE⟧\a.cmd`},
		{Other, "run([\"claude\", \"-p\", f(a, b), # why\n '--model', 'opus'], check=True)", "claude|-p|⟦⟧|--model|opus"},
		{Other, "spawn('claude', ['-p', `a ${b}`], {cwd}); execSync(`claude -p \"${c}\"`)", "claude|-p|⟦⟧; claude|-p|⟦⟧"},
		{Other, `print("claude -p failed"); run(["x", "claude", "-p"])`, ""},
	} {
		testenv.Equal(t, shown(Read(c.text, c.language)), c.want)
	}
}

func TestOnlyWhatAnInterpreterRunsIsItsScript(t *testing.T) {
	for text, want := range map[string]string{
		"python3.12 -u a.py b.py":             "a.py",
		"uv run --with x python a.py -c b":    "a.py",
		"bash -e -o pipefail ./a":             "./a",
		"node --require ./b.js a.js":          "a.js",
		"pwsh -ExecutionPolicy x -File a.ps1": "a.ps1",
		"python -m pytest a.py":               "",
		"node -e 'require(\"./a.js\")'":       "",
		"perl -ne ./a/ b":                     "",
		"bash ./a -c b":                       "./a",
		"bun run lint":                        "",
		"npx prettier a.js":                   "",
	} {
		file, _ := Read(text, POSIX)[0].Script()
		testenv.Equal(t, text+" "+file.Text, text+" "+want)
	}
}

func TestTheInputIsFollowedThroughVariablesAndPipes(t *testing.T) {
	for text, want := range map[string]bool{
		"jq .a": true, "cat | jq .a": true, `I=$(cat); X=$(echo "$I" | jq .a)`: true, `read -r I; jq .a <<< "$I"`: true,
		"curl x | jq .a": false, "jq .a < b": false, "cat b | jq .a": false, "f() { jq .a; }": false,
		`while read -r L; do echo "$L" | jq .a; done < b`: false,
	} {
		commands := Read(text, POSIX)
		testenv.Equal(t, fmt.Sprint(text, commands[len(commands)-1].GetsInput), fmt.Sprint(text, want))
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`cd ~ && bash -c "pwsh -c '& \"$env:A\"'" | run(["claude", "-p"])`)
	f.Add("a=(b c); ${a[@]} \"\" $(<x) <<E\n$a\nE\n$x = ''; env ''")
	f.Fuzz(func(t *testing.T, text string) {
		for _, language := range []Language{POSIX, PowerShell, Batch, Other} {
			for _, command := range Read(text, language) {
				if command.Script(); len(command.Words) == 0 {
					t.Fatal("a command has no program")
				}
			}
		}
	})
}
