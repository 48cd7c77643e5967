package setup

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	ignore "github.com/sabhiram/go-gitignore"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
	"reverify/internal/shell"
)

var (
	memoryFiles = []string{"CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"}
	// sampleFolders hold setups that no session here loads.
	sampleFolders = []string{"test", "tests", "__tests__", "testdata", "fixtures", "docs", "examples", "templates"}
)

// surroundings is what holds for a folder of a project, and for those below it.
type surroundings struct {
	home     *home
	ignores  []ignoreFile
	depth    int
	isSample bool
}

type ignoreFile struct {
	dir   Source
	rules *ignore.GitIgnore
}

func (s surroundings) ignored(file Source, isFolder bool) bool {
	return slices.ContainsFunc(s.ignores, func(f ignoreFile) bool {
		below := strings.TrimPrefix(file.Name, f.dir.Name+"/")
		if !isFolder {
			return f.rules.MatchesPath(below)
		}
		// The rule a/* leaves the folder itself, so that a later one can bring back a file in it.
		matches, rule := f.rules.MatchesPathHow(below + "/")
		return matches && (!strings.HasSuffix(rule.Line, "*") || f.rules.MatchesPath(below))
	})
}

// projectFile is a file that is setup only if its text says so.
type projectFile struct {
	Source
	*surroundings
}

// search looks through a project for further homes, for the files that the build finds anywhere, and for code.
func (w *walker) search(dir Source, around surroundings) {
	id := w.realFolder(dir.Path)
	if h := w.homeAt[id]; w.entered[id] || h != nil && h.inUse && !dir.child(".git").exists() {
		return
	}
	w.entered[id] = true
	if len(w.listings) >= maxSearched {
		w.leaveOut(unsearched, "further folders")
		return
	}
	l := w.listAny(dir)
	if l.err != nil && around.depth > 0 {
		w.leaveOut(unreadable, dir.Name)
	}
	if l.has(".gitignore") {
		rules := ignore.CompileIgnoreLines(strings.Split(peek(dir.child(".gitignore")), "\n")...)
		around.ignores = append(slices.Clip(around.ignores), ignoreFile{dir, rules})
	}
	if around.depth > 0 {
		w.findHome(dir, l, &around)
	}
	if !around.isSample && l.has(".claude-plugin") {
		for _, plugin := range marketplacePlugins(dir) {
			w.home(plugin, Root{Scope: PluginScope, Why: "its marketplace lists it"})
		}
	}
	w.takeMemory(around.home, dir, l)
	if around.depth > 0 && id != filepath.Join(w.realFolder(filepath.Dir(dir.Path)), dir.base()) {
		return // a link can lead to a whole disk
	}
	for _, name := range l.files {
		if isScript(name) || filepath.Ext(name) == "" || isWorkflow(dir, name) || around.depth == 0 && isReadme(name) {
			w.projectFiles = append(w.projectFiles, projectFile{dir.child(name), &around})
		}
	}
	for _, name := range l.folders {
		isDownload := w.homeAt[id] != nil && w.homeAt[id].inUse && name != ".github"
		if isForeign(name) && name != ".github" || isDownload || around.ignored(dir.child(name), true) {
			continue
		}
		inner := around
		inner.depth++
		inner.isSample = inner.isSample || slices.Contains(sampleFolders, name) && !slices.Contains(pluginFolders, dir.base())
		w.search(dir.child(name), inner)
	}
}

// findHome reads a folder inside a project if it is a plugin, a project of its own or a kept Claude folder.
func (w *walker) findHome(dir Source, l listing, around *surroundings) {
	isPlugin := l.has(".claude-plugin") && dir.child(manifestFile).exists()
	// In a repository of dotfiles, people keep their Claude folder as claude, dot_claude or claude-code.
	isKept := namesClaude(dir.base()) && (holdsSettings(dir, true) || l.has("CLAUDE.md") && w.holdsParts(dir, l))
	switch {
	case w.homeAt[w.realFolder(dir.Path)] != nil:
	case around.isSample && (isPlugin || isKept || l.has(".claude")):
		w.leaveOut(sample, dir.Name)
	case around.isSample:
	case isPlugin:
		w.home(dir, Root{Scope: PluginScope, Why: "it has a plugin's manifest"})
	case isKept && w.sources.Here:
		w.leaveOut(keptCopy, dir.Name)
	case l.has(".claude") && w.sources.Here && w.scopeOfDotClaude(dir.child(".claude")).Scope == UserScope:
		w.leaveOut(keptCopy, dir.child(".claude").Name)
	case l.has(".claude") && w.sources.Here:
		w.leaveOut(ofSubfolder, dir.child(".claude").Name)
	case isKept:
		w.home(dir, Root{Scope: UserScope, Why: "it is named and laid out like ~/.claude", Unsure: true})
	case l.has(".claude"):
		around.home = w.project(dir)
	case slices.Contains(pluginFolders, dir.base()):
		w.pluginsIn(dir, false)
	}
}

// takeMemory takes what the build loads from any folder of a project, whether git ignores it or not.
func (w *walker) takeMemory(h *home, dir Source, l listing) {
	for _, name := range memoryFiles {
		if l.has(name) {
			w.take(candidate{Source: dir.child(name), kind: InstructionsKind, home: h, isMemory: true})
		}
	}
	if l.has(serversFile) && dir.Path == h.root.Path {
		w.take(candidate{Source: dir.child(serversFile), kind: ServersKind, home: h})
	}
}

func isWorkflow(dir Source, name string) bool {
	return isYAML(name) && (stemmed(name) == "action" || dir.base() == "workflows" && dir.child("..").base() == ".github")
}

func isYAML(name string) bool { return scan.HasSuffix(name, ".yml", ".yaml") }

var (
	usesSDK = lazy.Regexp(`(?m)(?:from|import|require)[ (]*["']@anthropic-ai/claude-(?:agent-sdk|code)["'/]|` +
		`^\s*(?:from|import) claude_(?:agent|code)_sdk\b`)
	// startsClaude is the program's name before a flag, as a shell or a list of arguments spells it.
	startsClaude = lazy.Regexp("(?:^|[\\s\"'`(|;&/\\\\])claude(?:\\.exe|\\.cmd)?[\"'`]?(?:[\\s,\\[\\\\]|@\\()+" +
		"(?:[\"'`]?--?[a-z]|[\"'$][^\\n]*\\s--?[a-z]|(?:plugin|mcp) )|(?:spawn|exec|execFile|execa)(?:Sync)?\\([\"'`]claude[\"'`]")
	usesAction = lazy.Regexp(`uses:\s*["']?[\w.-]+/claude-code-(?:base-)?action`)
)

// kind says what a project's file is by its text, and is empty for one that is not setup.
func (f projectFile) kind() Kind {
	whole := peek(f.Source)
	text := aroundClaude(whole)
	switch {
	case isMarkdown(f.Name) && namesClaude(whole):
		return ArticleKind
	case isYAML(f.Name) && (usesAction().MatchString(text) || startsClaude().MatchString(text)):
		return WorkflowKind
	case !isScript(f.Name) && !strings.HasPrefix(whole, "#!"):
		return ""
	case usesSDK().MatchString(text):
		return SourceKind
	case !startsClaude().MatchString(text):
		return ""
	case f.depth > 1 && shell.LanguageOf(f.Name) == shell.Other:
		return SourceKind
	}
	return ScriptKind
}

// aroundClaude returns only the text near each "claude", as patterns are slow on all of a large file.
func aroundClaude(text string) string {
	var near strings.Builder
	for end := 0; ; {
		at := strings.Index(text[end:], "claude")
		if at < 0 {
			return near.String()
		}
		at += end
		near.WriteString(text[max(0, at-40):min(len(text), at+200)] + "\n")
		end = min(len(text), at+80)
	}
}

// remoteness orders a large project's files, so that those most likely to start Claude Code are searched.
func (f projectFile) remoteness() int {
	if name := strings.ToLower(f.Name); scan.Contains(name, "claude", "agent") || scan.HasSuffix(name, ".sh", ".ps1", ".yml", ".yaml") {
		return 0
	}
	return f.depth
}

// takeCode takes the files of a project that start Claude Code.
func (w *walker) takeCode() {
	if len(w.projectFiles) > maxSearched {
		slices.SortStableFunc(w.projectFiles, func(a, b projectFile) int { return cmp.Compare(a.remoteness(), b.remoteness()) })
		w.leaveOut(unsearched, fmt.Sprintf("%d of %d source files", len(w.projectFiles)-maxSearched, len(w.projectFiles)))
		w.projectFiles = w.projectFiles[:maxSearched]
	}
	kinds := make([]Kind, len(w.projectFiles))
	var readers sync.WaitGroup
	workers := 2 * runtime.GOMAXPROCS(0)
	for first := range workers {
		readers.Go(func() {
			for i := first; i < len(kinds); i += workers {
				kinds[i] = w.projectFiles[i].kind()
			}
		})
	}
	readers.Wait()
	for i, file := range w.projectFiles {
		switch {
		case kinds[i] == "" || file.ignored(file.Source, false):
		case file.isSample:
			w.leaveOut(sample, file.Name)
		default:
			w.take(candidate{Source: file.Source, kind: kinds[i], home: file.home})
		}
	}
}
