package suite

import (
	"context"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/gofrs/flock"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

// TestMain lets the test binary play a suite.
func TestMain(m *testing.M) {
	switch os.Getenv("PLAY") {
	case "":
		os.Exit(m.Run())
	case "print":
		output, _ := hex.DecodeString(os.Args[1])
		fmt.Print(string(output))
		code, _ := strconv.Atoi(os.Args[2])
		os.Exit(code)
	case "name the build":
		if os.Args[1] == "--on="+os.Args[0] && os.Getenv("BUILD") == os.Args[0] {
			fmt.Println("[PASS] named")
		}
	case "endless":
		for fmt.Println("[FAIL] first"); ; {
			fmt.Print(strings.Repeat("noise", 100_000))
		}
	case "leave a child":
		child := exec.Command(os.Args[0], os.Args[1])
		child.Env, child.Stdout = append(os.Environ(), "PLAY=hold"), os.Stdout
		for _ = child.Start(); ; time.Sleep(10 * time.Millisecond) {
			if _, err := os.Stat(os.Args[1] + ".held"); err == nil {
				fmt.Println("[PASS] parent")
				return
			}
		}
	case "hold":
		if flock.New(os.Args[1]).Lock() == nil && os.WriteFile(os.Args[1]+".held", nil, 0o600) == nil {
			time.Sleep(time.Hour)
		}
	}
}

func playing(role string, args ...string) Suite {
	return Suite{Name: "s", Run: append([]string{os.Args[0]}, args...), Env: map[string]string{"PLAY": role, "GORACE": "atexit_sleep_ms=0"}, Timeout: time.Minute}
}

func TestLinesCountAndExitCodeDecideTogether(t *testing.T) {
	for _, c := range []struct {
		output      string
		code, cases int
		want        string
	}{
		{"[PASS] a: got deny :: see [FAIL]\r\n[PASS] b", 0, 2, "pass s: 2 of 2 cases pass"},
		{"[PASS] a\n[FAIL] b: why\nmore\n", 0, 2, "fail s: 1 of 2 cases pass; 1 failed"},
		{"[PASS] a\n", 0, 2, "fail s: only 1 of 2 cases ran"},
		{"", 0, 2, "fail s: only 0 of 2 cases ran"},
		{"[PASS] a\n", 1, 1, "fail s: exit code 1"},
		{"\x1b[32m[PASS]\x1b[0m \xc4\xe3\xba\xc3\n\x1b[31m[FAIL]\x1b[0m \x81\n", 0, 0, "fail s: 1 of 2"},
		{"\xff\xfe[\x00P\x00A\x00S\x00S\x00]\x00\r\x00\n\x00[\x00F\x00A\x00I\x00L\x00]\x00", 0, 0, "fail s: 1 of 2"},
		{"1..3\nok 1\n    not ok 1 - sub # TODO\nok 2 # SKIP\nnot ok 3 # TODO\n", 0, 0, "pass s: 1 of 1 cases pass; 2 skipped"},
		{"1..3\nok 1 - a\n", 0, 0, "fail s: only 1 of 3"},
		{"ok 1\nnot ok 2\n", 0, 0, "fail s: 1 of 2"},
		{"ok 1\nBail out!\n", 0, 0, "fail s: bailed out"},
		{"1..1\nok 1 # skip\n", 0, 0, "unknown s: skipped all"},
		{"(pass) a [2ms]\n(fail) b\n 1 pass\n", 1, 0, "fail s: 1 of 2"},
		{"all good\n", 0, 0, "pass s: exit code 0"},
		{"FAIL: x\n", 0, 0, "fail s: 0 of 1"},
		{"[PASS] a\n  FAILED b\n", 0, 0, "fail s: 1 of 2"},
		{"PASS: a\n--- FAIL: b (0.1s)\n", 0, 0, "fail s: 1 of 2"},
		{"✓ a\n✗ b\n", 0, 0, "fail s: 1 of 2"},
		{"✓ stops after 2 failures\nFAIL: shows 0 failures\n", 0, 0, "fail s: 1 of 2"},
		{"a ... ok\nb ... FAIL\n", 0, 0, "fail s: 1 of 2"},
		{"12:00 [PASS] a\n12:01 [FAIL] b\n", 0, 0, "fail s: 1 of 2"},
		{"Tests Passed: 4, Failed: 1, Skipped: 0\n", 0, 0, "fail s: 4 of 5"},
		{"=== 2 failed, 3 passed in 0.1s ===\n", 0, 0, "fail s: 3 of 5"},
		{"Test Suites: 1 passed, 1 total\nTests: 7 passed, 7 total\n", 0, 7, "pass s: 7 of 7"},
		{"PASS: a\nPASS: b\nPASS: 2\nFAIL: 0\n", 0, 2, "pass s: 2 of 2"},
		{"[PASS] a :: denied after\n3 failed tries\nFailed to reach it\nPASS\n0 failed\n", 0, 1, "pass s: 1 of 1"},
		{"[PASS] a\nPASS\n", 0, 2, "fail s: only 1 of 2"},
		{"", 0, 0, "unknown s: exit code 0, but nothing"},
		{"1..0 # SKIP no shell\n", 0, 0, "unknown s"},
		{"Ran 0 tests in 0.0s\n\nOK\n", 0, 0, "unknown s"},
		{"Tests Passed: 0, Failed: 0\n", 0, 0, "unknown s"},
		{"t.ps1: The term 'Test-Hook' is not recognized\n", 0, 0, "unknown s"},
		{"oops\n", 4, 0, "fail s: exit code 4"},
	} {
		s := playing("print", hex.EncodeToString([]byte(c.output)), strconv.Itoa(c.code))
		s.Cases = c.cases
		got := s.Check(t.Context())
		testenv.Contains(t, string(got.Status)+" "+got.Message, c.want)
	}
}

func TestASuiteGivesItsCountsAsData(t *testing.T) {
	got := playing("print", hex.EncodeToString([]byte("[PASS] a\n[FAIL] b\n[PASS] c")), "0").Check(t.Context())
	testenv.Equal(t, got.Got.String()+" of "+got.Want.String(), "2 of 3")
}

func TestASuiteCanNameTheBuild(t *testing.T) {
	s := playing("name the build", "--on={claude}")
	s.Run[0], s.Env["BUILD"], s.Build = "{claude}", "{claude}", os.Args[0]
	testenv.Equal(t, s.Check(t.Context()).Message, "s: 1 of 1 cases pass")
}

func TestASuiteThatCannotStartIsUnknown(t *testing.T) {
	got := Suite{Run: []string{"no-such-interpreter"}, Timeout: time.Minute}.Check(t.Context())
	testenv.Equal(t, got.Status, reports.Unknown)
	testenv.Contains(t, got.Message, "did not start")
}

func TestEndlessOutputIsCutOffAndStillCounted(t *testing.T) {
	got := playing("endless").Check(t.Context())
	testenv.Equal(t, got.Status, reports.Fail)
	testenv.Equal(t, fmt.Sprint(got.Evidence), "[{output 1 [FAIL] first }]")
}

func TestASuiteThatHangsIsStopped(t *testing.T) {
	s := playing("hold", filepath.Join(t.TempDir(), "lock"))
	s.Timeout = 200 * time.Millisecond
	got := s.Check(t.Context())
	testenv.Contains(t, string(got.Status)+" "+got.Message, "unknown s: stopped after 200ms")
}

func TestALeftoverChildIsEndedAndChangesNothing(t *testing.T) {
	lock := flock.New(filepath.Join(t.TempDir(), "lock"))
	defer lock.Close()
	testenv.Equal(t, playing("leave a child", lock.Path()).Check(t.Context()).Status, reports.Pass)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	_, err := lock.TryLockContext(ctx, 10*time.Millisecond) // the child holds it for as long as it lives
	testenv.Must(t, err)
}

func TestRealPowerShellExitsZeroWithAFailedCase(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "我的 hooks")
	testenv.Write(t, filepath.Join(dir, "tests.ps1"), `Write-Host "[PASS] one: $env:HOOK" -ForegroundColor Green; "[FAIL] two: 拒绝 $env:HOOK"`)
	got := Suite{Name: "s", Run: []string{testenv.Program(t, "pwsh"), "-NoProfile", "-File", "tests.ps1"}, Dir: dir,
		Env: map[string]string{"HOOK": "guard.ps1"}, Cases: 2, Timeout: time.Minute}.Check(t.Context())
	testenv.Equal(t, got.Message, "s: 1 of 2 cases pass; 1 failed")
	testenv.Contains(t, got.Evidence[0].Text, "[FAIL] two", "guard.ps1")
}

func FuzzTally(f *testing.F) {
	f.Add([]byte("1..2\nok 1\n\x1b[31m[FAIL] \xff\n(pass) a"), 7)
	f.Fuzz(func(t *testing.T, output []byte, cut int) {
		var whole, split tally
		cut = min(max(cut, 0), len(output))
		_, _ = whole.Write(output)
		_, _ = split.Write(output[:cut])
		_, _ = split.Write(output[cut:])
		whole.endLine()
		split.endLine()
		testenv.Equal(t, fmt.Sprint(split.reading, split.last), fmt.Sprint(whole.reading, whole.last))
		testenv.Equal(t, utf8.ValidString(fmt.Sprint(whole.failures, whole.last)), true)
	})
}
