package compare

import "slices"

const (
	// minMovedSimilarity is above minSimilarity, as position gives no support here.
	minMovedSimilarity = 0.7
	// maxOwnSentences bounds the search for alike sentences. Equal ones are always found.
	maxOwnSentences = 500
)

// ownSentences are those of an override that the base does not have in that place.
type ownSentences struct {
	all   []sentence
	bags  []wordBag
	byKey map[string]sentence
}

func ownSentencesOf(override string, ours []link) ownSentences {
	own := ownSentences{byKey: map[string]sentence{}}
	for _, s := range splitSentences(override) {
		for ours[0].newEnd <= s.start {
			ours = ours[1:]
		}
		// A closing brace or a lone word is at home anywhere.
		if ours[0].kind == same || len(bagOf(s.key)) < 2 {
			continue
		}
		own.byKey[s.key] = s
		if ours[0].kind == replaced && len(own.all) < maxOwnSentences {
			own.all, own.bags = append(own.all, s), append(own.bags, bagOf(s.key))
		}
	}
	return own
}

// like returns the first of the sentences that the override has, as it is or lightly edited.
func (own ownSentences) like(sentences []sentence) (sentence, bool) {
	for _, s := range sentences {
		if equal, found := own.byKey[s.key]; found {
			return equal, true
		}
		bag := bagOf(s.key)
		alike := slices.IndexFunc(own.bags, func(other wordBag) bool { return bag.similarity(other) >= minMovedSimilarity })
		if alike >= 0 {
			return own.all[alike], true
		}
	}
	return sentence{}, false
}

func (own ownSentences) hasAll(sentences []sentence) bool {
	return len(sentences) > 0 && !slices.ContainsFunc(sentences, func(s sentence) bool {
		_, found := own.byKey[s.key]
		return !found
	})
}

// followMove corrects the relation of a change whose sentences the override has in another place.
// ours is what stands in the change's own place.
func (t threeWay) followMove(u *Upstream, ours []link) {
	isAddition := u.Old == ""
	isMissing := slices.ContainsFunc(ours, func(l link) bool { return l.kind == replaced })
	if !isAddition && !isMissing || u.Relation == Present && u.New != "" {
		return
	}
	added := splitSentences(u.New)
	dropped := slices.DeleteFunc(splitSentences(u.Old), func(s sentence) bool {
		_, isKept := t.kept[s.key]
		return isKept
	})
	elsewhere := func(s sentence) bool { return s.start < ours[0].newStart || s.end > ours[len(ours)-1].newEnd }
	hasNew := t.own.hasAll(added)
	stillOld := slices.ContainsFunc(dropped, func(s sentence) bool { return t.own.hasAll([]sentence{s}) })
	if hasNew && !stillOld && (isAddition || u.Override == "") {
		u.Relation = Present
		t.pointAt(u, t.own.byKey[added[0].key])
		return
	}
	if isAddition {
		dropped = added
	}
	if s, found := t.own.like(dropped); found && (elsewhere(s) || u.Relation == Adopt) {
		t.pointAt(u, s)
		u.Relation, u.Moved = Conflict, true
		if !isAddition && len(added) == 1 && u.isInOverride() {
			u.Relation, u.Moved = Present, false
		}
	}
}

func (t threeWay) pointAt(u *Upstream, s sentence) {
	u.Override, u.OverrideLine, u.OverrideOffset = t.override[s.start:s.end], t.overrideLines.at(s.start), s.start
}
