package claims

import (
	"fmt"
	"strings"

	"reverify/reports"
)

func judgeName(c Claim, p *page) []finding {
	var found []finding
	documented := fmt.Sprintf("`%s` is documented", c.Name)
	for _, e := range p.entriesFor(c.Name, c.Section) {
		if mark, dead := e.tombstone(); dead {
			found = append(found, buried(c, mark, inEntry))
		} else {
			found = append(found, finding{status: reports.Pass, message: documented, passage: e.passage(), weight: inEntry})
		}
	}
	if len(found) > 0 {
		return found
	}
	prose, code := p.mentions(c.Name, c.Section)
	var past []finding
	for _, s := range prose {
		switch now := present(s.text); {
		case buries(s.text, c.Name):
			found = append(found, buried(c, s, aside))
		case nameIndex(now, c.Name) < 0:
			message := fmt.Sprintf("`%s` occurs only in a remark about the past", c.Name)
			past = append(past, finding{status: reports.Fail, message: message, passage: s, weight: aside})
		default:
			found = append(found, finding{status: reports.Pass, message: documented, passage: s, weight: inProse})
		}
	}
	if len(found)+len(past) == 0 && len(code) > 0 && !isPlainWord(c.Name) {
		return []finding{{status: reports.Pass, message: documented + " in code", passage: code[0], weight: aside}}
	}
	return append(levelled(found), past...)
}

// levelled lets a sentence that buries a name count against those that still use it.
func levelled(found []finding) []finding {
	top := aside
	for _, f := range found {
		top = max(top, f.weight)
	}
	for i := range found {
		found[i].weight = top
	}
	return found
}

func buried(c Claim, mark sentence, w weight) finding {
	message := fmt.Sprintf("`%s` is marked removed, renamed, deprecated or without effect", c.Name)
	f := finding{status: reports.Fail, message: message, got: reports.Scalar("not in use"), passage: mark, weight: w}
	if (c.Kind == "default" || c.Kind == "values") && strings.Contains(strings.ToLower(mark.text), "deprecated") {
		f.status = reports.Review // what is deprecated may still work as claimed
	}
	return f
}

// checkAbsent needs every page, as any of them could document the name.
func (d *Docs) checkAbsent(c Claim) verdict {
	slug := d.Slug(c.Page)
	anywhere := c
	anywhere.Absent = false
	v := d.search(anywhere, judgeName)
	if v.status == reports.Fail && d.Complete && !strings.Contains(slug, "://") {
		if _, unread := d.elsewhere(c, judgeName, nil); len(unread) > 0 {
			return notProven(unread)
		}
	}
	switch {
	case v.status == reports.Unknown:
	case v.status == reports.Pass:
		v.status, v.message, v.movedTo = reports.Fail, fmt.Sprintf("`%s` is documented now", c.Name), ""
		v.got = reports.Scalar("documented")
	case v.status == reports.Fail:
		v.status, v.got = reports.Pass, reports.Value{}
	case v.passage == "":
		v = verdict{status: reports.Pass, message: fmt.Sprintf("`%s` is not documented", c.Name)}
	}
	return v
}
