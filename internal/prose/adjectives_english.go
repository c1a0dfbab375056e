package prose

import "strings"

// isPassive tells a verb from an adjective, and "it's" as "it is" from "it has".
func (c *construction) isPassive() bool {
	verb, next := c.at(c.verb), c.at(c.verb+1)
	usage := englishUsage(verb)
	switch {
	case usage == adjective, c.subject == "there" && c.form != isOrHas && c.beforeNoun():
		return false
	case verb == "said" && c.at(c.aux) == "being" && (c.subject == "that" || c.subject == "this"): // "that being said"
		return false
	case c.hasAgent(), isVerbBefore(verb, next) && !isHuman(c.subject) && c.form != isOrHas:
		return true
	case isDo(c.at(c.aux-1)) && isBare(verb):
		return false // "all you do is run it"
	case usage == feeling, c.isGraded():
		return false
	case c.tokens[c.verb].gap == hyphen && c.form != eventive && !isVerbPrefix(c.at(c.verb-1)):
		return false
	case c.describesNoun():
		return false
	case c.form == isOrHas && !c.meansIs(), c.form == gets && isIdiomWithGet(verb):
		return false
	case verb == "used" && next == "to":
		after := c.at(c.verb + 2)
		accustomed := c.form == gets || isPerson(c.subject) && c.subject != "they" || isDeterminer(after) || after == "it" ||
			!c.isWord(c.verb+2) || isGerund(after)
		return !accustomed
	case verb == "bound" && next == "to":
		return isDeterminer(c.at(c.verb+2)) || !isPerson(c.subject) && c.at(c.verb+2) != "be" && c.at(c.verb+2) != "happen"
	case verb == "done" || verb == "finished":
		ended := !c.isWord(c.verb+1) || isGerund(next) && next != "using" || isSubjectPronoun(next) || verb == "finished"
		return c.form == eventive || !isPerson(c.subject) && (!ended || c.form == infinitive || c.form == bounded && verb == "done")
	case usage == result && isFunctionWord(next) && !isCoordinator(next) && !isHuman(c.subject):
		return true
	case usage == result, usage == state:
		return c.form != ongoing && c.form != isOrHas
	case verb == "satisfied" && next == "with", verb == "fed" && next == "up":
		return false
	case usage == personalState:
		return c.form == eventive || c.form == gets && verb != "wasted" || !isHuman(c.subject) && c.form != gets
	default:
		return true
	}
}

func (c *construction) hasAgent() bool {
	i := c.verb + 1
	if word := c.at(i); isParticle(word) || isEnglishAdverb(word) {
		i++
	}
	switch c.at(i + 1) {
	case "default", "now", "then", "design", "nature", "far":
		return false
	default:
		return c.at(i) == "by"
	}
}

// isGraded reports whether the participle follows a word that only adjectives take.
func (c *construction) isGraded() bool {
	switch c.at(c.verb - 1) {
	case "very", "too", "so", "quite", "pretty", "less", "more", "fairly", "super", "real", "rather", "relatively":
		return true
	case "well", "better", "best":
		return c.at(c.verb) == "suited"
	default:
		return false
	}
}

// startsName reports whether the participle is the first word of a name: "is Distributed Systems".
func (c *construction) startsName() bool {
	return c.tokens[c.verb].capital && c.isWord(c.verb+1) && c.tokens[c.verb+1].capital && !isFunctionWord(c.at(c.verb+1))
}

// describesNoun reports whether the participle belongs to the noun after it, and not to the auxiliary.
func (c *construction) describesNoun() bool {
	switch {
	case c.form == eventive || !c.beforeNoun():
		return false
	case c.form == gets:
		return true
	case c.form == infinitive:
		return !takesComplement(c.at(c.verb)) && strings.HasSuffix(c.at(c.verb+1), "s")
	default:
		return !takesComplement(c.at(c.verb))
	}
}

// beforeNoun reports whether the participle seems to describe the next word: "these are generated files".
func (c *construction) beforeNoun() bool {
	i := c.verb + 1
	if !c.isWord(i) || c.tokens[i].capital || c.joined(i+1, hyphen) || c.joined(i+1, apostrophe) {
		return false
	}
	word := c.at(i)
	return 'a' <= word[0] && word[0] <= 'z' && !isFunctionWord(word) && !isEnglishAdverb(word) && !followsVerbs(word) &&
		!isGerund(word) && !isEnglishParticiple(word) && c.tokens[i].form == notAuxiliary
}

// meansIs reports whether "'s" before a participle is neither "has" nor a possessive.
func (c *construction) meansIs() bool {
	verb, next := c.at(c.verb), c.at(c.verb+1)
	subject := c.at(c.aux - 1)
	if word := c.at(c.aux); word != "s" {
		subject = strings.TrimSuffix(word, "s")
	}
	switch subject {
	case "it", "that", "what", "everything", "nothing", "something", "anything", "how", "where", "when", "why":
		hasObject := isDeterminer(next) && next != "that" && next != "every" && next != "each" || isObjectPronoun(next)
		return isNaming(verb) || isReporting(verb) || c.at(c.verb+2) == "way" || !hasObject && !isOftenPerfect(verb)
	case "he", "she", "who", "everyone", "everybody", "nobody", "someone":
		return isNaming(verb) && verb != "called" || verb == "supposed" || verb == "known" || verb == "allowed" || verb == "based"
	default:
		return next == "on" && verb == "based" || next == "to" && verb == "supposed"
	}
}

func isGerund(word string) bool {
	switch word {
	case "bring", "ping", "ring", "string", "sing", "thing":
		return false
	default:
		return strings.HasSuffix(word, "ing")
	}
}
