package rehearsal

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"reverify/internal/setup/jsontree"
)

// copy changes a file's text in place, as only the build knows which of its bytes matter. What is no JSON is masked
// whole, keys and all, in case a build reads it anyway.
func (j *JSON) copy(raw string, change func(jsontree.Node) jsontree.Node) string {
	document, err := jsontree.Parse(raw)
	if err != nil || strings.TrimSpace(raw) == "" {
		return maskJSON(raw)
	}
	j.Root = change(document.Root)
	value, _ := hujson.Parse([]byte(raw + "\n")) // as jsontree has just done
	rewrite(&value, j.Root)
	copied := strings.TrimSuffix(value.String(), "\n")
	// A fault in a member that was left out is still the file's.
	if left, _ := jsontree.Parse(copied); document.TrailingComma > 0 && left.TrailingComma == 0 {
		end := max(strings.LastIndexAny(copied, "]}"), 0)
		copied = copied[:end] + "," + copied[end:]
	} else if document.Comment > 0 && left.Comment == 0 {
		copied += "/**/"
	}
	return copied
}

// anew marks a value that has another shape than the original, and so cannot take its layout.
func anew(n jsontree.Node) jsontree.Node {
	n.End = 0
	return n
}

func rewrite(value *hujson.Value, copied jsontree.Node) {
	maskComments(&value.BeforeExtra, &value.AfterExtra)
	switch v := value.Value.(type) {
	case *hujson.Array:
		if copied.End > 0 {
			maskComments(&v.AfterExtra)
			for i := range v.Elements {
				rewrite(&v.Elements[i], copied.Children[i])
			}
			return
		}
	case *hujson.Object:
		if copied.End > 0 {
			maskComments(&v.AfterExtra)
			rewriteMembers(v, copied)
			return
		}
	}
	value.Value = hujson.Literal(copied.JSON())
}

func rewriteMembers(object *hujson.Object, copied jsontree.Node) {
	byOffset := map[int]jsontree.Node{}
	for _, child := range copied.Children {
		byOffset[child.Start] = child
	}
	var kept []hujson.ObjectMember
	for i, member := range object.Members {
		child, isKept := byOffset[member.Value.StartOffset]
		if !isKept {
			continue
		}
		maskComments(&member.Name.BeforeExtra, &member.Name.AfterExtra)
		member.Name.Value = hujson.String(child.Key)
		rewrite(&member.Value, child)
		if i < len(object.Members)-1 {
			member.Value.AfterExtra = nil // or it would bring a trailing comma, should it now be the last
		}
		kept = append(kept, member)
	}
	object.Members = kept
}

func maskComments(extras ...*hujson.Extra) {
	for _, extra := range extras {
		if slices.Contains(*extra, '/') {
			*extra = hujson.Extra(maskJSON(string(*extra)))
		}
	}
}

func maskJSON(text string) string {
	return jsontree.Token().ReplaceAllStringFunc(text, func(token string) string {
		switch {
		case token == "true", token == "false", token == "null":
			return token
		case strings.HasPrefix(token, "//"):
			return "//"
		case strings.HasPrefix(token, "/*"):
			return "/**/"
		}
		return mask(token)
	})
}
