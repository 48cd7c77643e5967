package demo

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

// browser starts Chromium, and returns the demo's report with a hostile result added.
func browser(t *testing.T) (context.Context, reports.Report) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.UserDataDir(t.TempDir()),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.WSURLReadTimeout(2*time.Minute))
	limited, giveUp := context.WithTimeout(context.Background(), 5*time.Minute)
	allocator, stop := chromedp.NewExecAllocator(limited, options...)
	ctx, _ := chromedp.NewContext(allocator)
	t.Cleanup(func() {
		_ = chromedp.Cancel(ctx)
		stop()
		giveUp()
	})
	report, err := Run(t.Context(), []string{"printf", SuiteOutput}, "2030-01-02")
	testenv.Must(t, err)
	report.Results = append(report.Results, reports.Result{Step: "docs", Status: reports.Skipped,
		Message:  `</script><script>document.title="run"</script><img src=x>` + strings.Repeat("W", 300),
		Evidence: []reports.Evidence{{Source: "bad", URL: "javascript:alert(1)"}, {Source: "good", URL: "https://example.com/a"}}})
	return ctx, report
}

func saved(t *testing.T, report reports.Report) string {
	page, err := report.HTML()
	testenv.Must(t, err)
	return "file://" + testenv.Write(t, filepath.Join(t.TempDir(), "report.html"), page)
}

func TestTheReportWorksInChromium(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: needs Debian's Chromium")
	}
	ctx, report := browser(t)
	do := func(actions ...chromedp.Action[chromedp.Void]) { testenv.Must(t, chromedp.Do(ctx, actions...)) }
	ask := func(expression string) string {
		answer, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")"))
		testenv.Must(t, err)
		return answer
	}
	screenshot := func(name string, width int64, scheme string) string {
		do(chromedp.EmulateViewport(width, 1000))
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		testenv.Must(t, err)
		picture, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
		testenv.Must(t, err)
		if dir := os.Getenv("REVERIFY_SCREENSHOTS"); dir != "" {
			testenv.Write(t, filepath.Join(dir, name+".png"), picture)
		}
		return ask("getComputedStyle(document.body).backgroundColor")
	}
	const shown = `[...document.querySelectorAll("article")].filter(a => a.checkVisibility()).length`
	const sideBySide = `(([a, b]) => a.offsetTop == b.offsetTop)(document.querySelectorAll(".diff figure"))`
	const notesShown = `[...document.querySelectorAll("#reading li")].filter(li => li.checkVisibility()).length`
	const marked = `[...document.querySelectorAll("#reading .said mark")].map(mark => mark.textContent)`
	const style = `(selector => getComputedStyle(document.querySelector(selector)).textDecorationLine)`

	do(chromedp.Navigate(saved(t, report)))
	light := screenshot("report", 1000, "light")
	testenv.Contains(t, ask("document.body.innerText.split('\\n')[0]"), "things are broken")
	testenv.Contains(t, ask("document.body.innerText"), "claude-opus-8-2", "agents/scout.md", "Write(secrets/**)", "has a fix")
	testenv.Equal(t, ask(shown) != "0", true)
	do(chromedp.KeyEvent("\t "))
	testenv.Equal(t, ask(shown), "0")

	ask(`document.querySelectorAll("details").forEach(d => d.open = true)`)
	testenv.Equal(t, ask(sideBySide), "true")
	testenv.Equal(t, screenshot("phone", 360, "dark") == light, false)
	testenv.Equal(t, ask(sideBySide), "false")
	testenv.Equal(t, ask("document.documentElement.scrollWidth <= innerWidth"), "true")

	testenv.Equal(t, ask(style+`("del")`)+" "+ask(style+`("ins")`), "line-through underline")
	testenv.Contains(t, ask(`document.getElementById("files").innerText`), "CLAUDE.md", "line 3", "line 4", "fetch its log")

	testenv.Contains(t, ask("document.title"), "reverify")
	testenv.Equal(t, ask(`document.querySelectorAll("img").length + performance.getEntriesByType("resource").length`), "0")
	testenv.Equal(t, ask(`[...document.links].map(a => a.href).filter(href => !href.includes("#cause-"))`), "https://example.com/a")

	for i := range 4000 {
		report.Notes = append(report.Notes, reports.Note{Release: "1.0.1", Text: fmt.Sprintf("Fixed leak %d in the `pot` tool", i)})
	}
	do(chromedp.EmulateViewport(1000, 1000), chromedp.Navigate(saved(t, report)))
	search := func(words string) string {
		ask(`document.getElementById("search").select()`)
		do(chromedp.KeyEvent(words))
		return ask(notesShown) + " shown, " + ask(`document.getElementById("count").textContent`)
	}
	testenv.Contains(t, search("not judged"), "0 shown, 0 of ")
	testenv.Contains(t, search("`pot` tool"), "100 shown, 4000 of ", "the first 100")
	testenv.Contains(t, search("RESUMED `demo_max"), "1 shown, 1 of ") // it is for reading, and is found where it stands
	testenv.Equal(t, ask(marked), "DEMO_MAX,resumed")
	testenv.Contains(t, ask(`document.querySelector("#reading details[open] summary").innerText`), "settings.json")
	ask(`document.getElementById("reading").scrollIntoView()`)
	screenshot("search", 1000, "light")
	do(chromedp.Navigate(saved(t, reports.Report{})))
	ask(`setTimeout(() => history.back())`)
	for answer := ""; answer != "true" && ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		// There is no page to ask for a moment.
		answer, _ = chromedp.Run(ctx, chromedp.Evaluate[string](`String(document.querySelector("#reading .said mark") != null)`))
	}
	testenv.Equal(t, ask(notesShown)+" "+ask(marked), "1 DEMO_MAX,resumed")
}
