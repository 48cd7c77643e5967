package fetch

import (
	"errors"
	"strings"

	"reverify/internal/base/scan"
)

var errCut = errors.New("the answer is cut short")

func isHTML(body string) bool {
	start := strings.TrimSpace(body)
	return scan.HasPrefix(strings.ToLower(start[:min(len(start), 16)]), "<!doctype html", "<html", "<head", "<body")
}

func vetMarkdown(body, cached string) error {
	switch {
	case strings.TrimSpace(body) == "":
		return errors.New("the answer is empty")
	case isHTML(body):
		return errors.New("the answer is HTML, not Markdown")
	case isCutCopy(body, cached):
		return errCut
	}
	return nil
}

// isCutCopy reports whether body is the start of the cached copy, and stops inside
// a line or before half way. A page may simply lose its last section.
func isCutCopy(body, cached string) bool {
	rest, isStart := strings.CutPrefix(cached, strings.TrimRight(body, "\n"))
	return isStart && strings.TrimSpace(rest) != "" && (rest[0] != '\n' || len(rest) > len(body))
}

func vetIndex(body, cached string) error {
	if err := vetMarkdown(body, cached); err != nil {
		return err
	}
	if !pageLink().MatchString(body) && !indexLink().MatchString(body) {
		return errors.New("it links to no pages")
	}
	return nil
}
