// Package secret keeps credentials and terminal escapes out of everything that is printed or stored.
//
// Line blanks whatever could be a secret in a user's own line. A Gate blanks what surely is one in any text, such as a
// program's output or an upstream sentence, and the values that it has learned from the user's files wherever they recur.
package secret

import (
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
)

// Blank stands for what is left out.
const Blank = "…"

// span is a part of a line that could be a secret.
type span struct {
	start, end int
	isSure     bool
}

var (
	address     = lazy.Regexp(`(\w+://)(?:[^\s/"'@]*@)?([\w.:-]*)[^\s"'` + "`" + `)>]*`)
	credentials = lazy.Regexp(`://(?:[^\s/"'@:]*:([^\s/"']+)|([^\s/"'@:]{16,}))@|` +
		`(?i:[?&][\w-]*(?:token|key|secret|sig|signature|password|auth|credential)=([^\s&#"'` + "`" + `)>]*[^\s&#"'` + "`" + `)>:;,.]))`)
)

// Line blanks what is given to a name such as TOKEN, an address but for its host, and any word that looks random.
func Line(line string) string {
	if strings.Contains(line, "://") {
		line = address().ReplaceAllString(line, "$1$2")
	}
	return blankSpans(line, false)
}

func blankSpans(line string, onlySure bool) string {
	var out strings.Builder
	kept := 0
	for _, s := range spans(line, onlySure) {
		out.WriteString(line[kept:s.start] + Blank)
		kept = s.end
	}
	if kept == 0 {
		return line
	}
	return out.String() + line[kept:]
}

// spans returns what could be a secret, or only what surely is, in order.
func spans(line string, onlySure bool) (found []span) {
	for start, end := range scan.Words(line) {
		if found != nil && start < found[len(found)-1].end {
			continue
		}
		s := span{start, end, isToken(line[start:end])}
		if !s.isSure && !LooksRandom(line[start:end]) {
			s = valueOf(line, start, end)
		}
		if s.start < s.end && (s.isSure || !onlySure) {
			found = append(found, s)
		}
	}
	return found
}

// maxValue bounds the search for a value's end, which keeps a file of one long line linear.
const maxValue = 8192

// valueOf returns the value that a word introduces as a secret, if it does.
func valueOf(line string, start, end int) span {
	name, after := line[start:end], line[end:min(len(line), end+maxValue)]
	value, introduced := valueAfter(line[:start], name, after)
	if !introduced {
		return span{}
	}
	stops, lead := " \t\n\"'`;", after[:len(after)-len(value)]
	isQuoted := scan.HasPrefix(value, `"`, "'", "`")
	if isQuoted {
		stops, value = value[:1]+"\n", value[1:]
	} else if strings.HasPrefix(after, ":") {
		stops = "\"'`\n" // a header's value has spaces
	}
	if scan.HasPrefix(value, "$") && !strings.Contains(value[:min(len(value), 60)], ":-") ||
		scan.HasPrefix(value, "process.env.", "os.environ", "os.getenv") {
		return span{}
	}
	length := strings.IndexAny(value, stops)
	if length < 0 || strings.HasSuffix(value[:length], "= ") { // what came first was a type
		length = len(value)
	}
	start = end + len(after) - len(value)
	if !isQuoted {
		length = len(strings.TrimRight(value[:length], ".,)\r"))
	}
	isWritten := isQuoted || lead == "=" || lead == " "
	return span{start, start + length, surelyNames(name) && isCredential(value[:length], isWritten)}
}

// valueAfter returns the rest of the line from the value that a secret's name is given, in any language's syntax.
func valueAfter(before, name, after string) (value string, found bool) {
	if name == "Bearer" || name == "Basic" && scan.HasSuffix(before, "tion: ", `tion": "`) {
		return strings.TrimLeft(after, " "), true
	}
	if scan.HasSuffix(before, " -", "--") {
		return strings.TrimLeft(after, " ="), name == "u" || name == "user" || Names(name)
	}
	rest := strings.TrimLeft(after, "\"'\\] \t")
	isDefault := scan.HasSuffix(before, `"`, "'") && scan.HasPrefix(after, `", "`, `", '`, `', "`, "', '")
	if !isDefault && !scan.HasPrefix(rest, "=", ":", "：") || !Names(name) {
		return "", false
	}
	return strings.TrimLeft(rest, "=:：,- \t"), true
}

// Names reports whether a name is of the kind that people give to a secret.
func Names(name string) bool {
	name = strings.ToLower(name)
	if strings.Contains(name, "tokens") || strings.HasPrefix(name, "author") && !strings.HasPrefix(name, "authoriz") {
		return false
	}
	return scan.Contains(name, "token", "secret", "passw", "passphrase", "credential", "auth", "cookie", "webhook", "key_", "apikey") ||
		scan.HasSuffix("_"+name, "key", "pwd", "_pat", "_pass", "_dsn")
}

// surelyNames leaves out the names that code also gives to other things, such as key.
func surelyNames(name string) bool {
	return scan.HasSuffix(name, "Bearer", "Basic", "_KEY", "_PAT", "_PASS") || scan.HasSuffix(strings.ToLower(name),
		"token", "secret", "password", "passwd", "passphrase", "apikey", "api_key", "api-key", "access_key")
}

// isCredential tells a secret from a placeholder, a path, an everyday word and code that looks one up.
func isCredential(value string, isWritten bool) bool {
	hasDigit := strings.ContainsAny(value, "0123456789")
	switch {
	case len(value) < 8, strings.ContainsAny(value, " \t([{<"), scan.HasPrefix(value, "/", "~", "."), isPlaceholder(value):
		return false
	case !hasDigit && value == strings.ToUpper(value) && strings.Contains(value, "_"):
		return false
	}
	return hasDigit || isWritten && (len(value) >= 16 || strings.ContainsAny(value, "-!@#%&*+"))
}

func isPlaceholder(value string) bool {
	return scan.Contains(strings.ToLower(value), "your", "...", Blank, "$", "placeholder")
}

var tokenPrefixes = []string{"sk-", "sk_live_", "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xox", "AKIA", "AIza"}

// isToken reports whether a word can only be a credential. A hash or an id has one case, so it is none.
func isToken(word string) bool {
	switch {
	case len(word) < 12:
		return false
	case scan.HasPrefix(word, tokenPrefixes...):
		return !isPlaceholder(word)
	}
	for part := range strings.FieldsFuncSeq(word, func(c rune) bool { return c == '-' || c == '_' || c == '.' }) {
		if len(part) >= 20 && switches(part) >= 6 && part != strings.ToLower(part) && part != strings.ToUpper(part) {
			return true
		}
	}
	return false
}

// LooksRandom reports whether a word mixes letters and digits as names do not.
func LooksRandom(word string) bool {
	if len(word) < 12 || strings.Contains(word, "claude-") && len(word) < 50 {
		return false
	}
	digits := 0
	for i := 1; i < len(word); i++ {
		if scan.IsDigit(word[i]) {
			digits++
		}
	}
	hasLetters := strings.ContainsFunc(word, func(c rune) bool { return c >= 'A' })
	return scan.HasPrefix(word, tokenPrefixes...) || switches(word) >= 3 || len(word) >= 16 && digits >= 4 && hasLetters
}

// switches counts the changes between digits and letters.
func switches(word string) (count int) {
	for i := 1; i < len(word); i++ {
		if scan.IsDigit(word[i]) != scan.IsDigit(word[i-1]) && scan.InWord(word[i]) && scan.InWord(word[i-1]) {
			count++
		}
	}
	return count
}
