package prose

import "strings"

var english = lexicon{
	auxiliaries: []conjugation{
		{ongoing, "am is are isn aren ain m re isnt arent im youre theyre"},
		{bounded, "was were wasn weren wasnt werent"},
		{infinitive, "be"},
		{eventive, "been being"},
		{gets, "get gets got gotten getting"},
		{isOrHas, "s"},
	},
	phrases: englishPhrases[:],
	passive: tokens.englishPassive,
}

// isEnglishHomonym reports whether token i is only spelled like an auxiliary.
func (t tokens) isEnglishHomonym(i int) bool {
	switch t[i].text {
	case "am":
		return t.isNumber(i - 1)
	case "m", "re", "s":
		return t[i].gap != apostrophe || t.at(i-1) == "let"
	default:
		return t[i].gap == hyphen || t.joined(i+1, hyphen)
	}
}

// construction is an auxiliary and the participle that it governs.
type construction struct {
	tokens
	form      auxiliary
	aux, verb int
	// subject is the word that most likely is the subject, or its last word.
	subject string
}

func (t tokens) englishPassive(i int, heading bool) (stretch, bool) {
	c := construction{tokens: t, form: t[i].form, aux: i}
	switch {
	case t.isEnglishHomonym(i):
		return stretch{}, false
	case isFronted(t.at(i-1)) && !t.isWord(i-2) && (c.form == ongoing || c.form == bounded):
		return stretch{i - 1, i}, true
	case !c.findVerb(), t[c.verb].capital && !heading && !t[i].capital && !c.hasAgent(): // "is United Airlines"
		return stretch{}, false
	}
	if c.subject == "" {
		c.subject = t.englishSubject(i)
	}
	if t[i].gap == apostrophe {
		i--
	}
	return stretch{i, c.verb}, c.isPassive()
}

// englishSubject returns the word before an auxiliary, past modals and adverbs.
func (t tokens) englishSubject(aux int) string {
	const reach = 5
	for i := aux - 1; i >= max(0, aux-reach); i-- {
		if !isModal(t[i].text) && !isEnglishAdverb(t[i].text) {
			return t[i].text
		}
	}
	return ""
}

// findVerb finds the participle, past adverbs and, in a question, the subject.
func (c *construction) findVerb() bool {
	if c.form == gets && !c.isWord(c.aux+1) { // "GET, POST, PUT"
		return false
	}
	next := c.pastEnglishAdverbs(c.aux + 1)
	if c.takeVerb(next) {
		return true
	}
	if c.form != ongoing && c.form != bounded && c.form != isOrHas || !c.isInverted() {
		return false
	}
	if isSubjectPronoun(c.at(next)) {
		c.subject = c.at(next)
		if c.takeVerb(c.pastEnglishAdverbs(next + 1)) {
			return true
		}
		if !isDeterminer(c.subject) {
			return false
		}
	}
	const longestSubject = 5
	if !c.isWord(next) || isFunctionWord(c.at(next)) && !isDeterminer(c.at(next)) {
		return false
	}
	for i := c.compoundEnd(next) + 1; i <= next+longestSubject && c.isWord(i); i = c.compoundEnd(i) + 1 {
		c.subject = c.at(i - 1)
		// In "what is the preferred way", the participle is inside the subject.
		if !isDeterminer(c.subject) && c.takeVerb(c.pastEnglishAdverbs(i)) && !c.beforeNoun() {
			return true
		}
		if word := c.at(i); isFunctionWord(word) && word != "of" && (c.subject != "of" || !isDeterminer(word)) {
			break
		}
	}
	return false
}

// takeVerb takes the word at i, or the end of the compound there, if it is a participle.
func (c *construction) takeVerb(i int) bool {
	if !c.isWord(i) || c.tokens[i].gap != space {
		return false
	}
	c.verb = c.compoundEnd(i)
	if c.at(i) == "hit" && c.at(i+2) == "miss" {
		return false
	}
	return isEnglishParticiple(c.at(c.verb))
}

// isInverted reports whether the auxiliary comes before its subject: "how is it done?", "nor was it tested".
func (c *construction) isInverted() bool {
	switch before := c.at(c.aux - 1); before {
	case "nor", "neither", "never", "rarely", "seldom", "only":
		return true
	case "how", "why", "where", "when":
		return c.form != isOrHas || c.inQuestion(c.aux)
	case "what", "who", "which": // as often the subject itself: "what is the tool used for this?"
		return isSubjectPronoun(c.at(c.aux+1)) && c.inQuestion(c.aux)
	default:
		asked := isQuestionWord(c.at(c.aux-2)) && c.startsClause(c.aux-2)
		return c.form != isOrHas && (asked || !c.isWord(c.aux-1) || isCoordinator(before) || isSubjectPronoun(c.at(c.aux+1))) && c.inQuestion(c.aux)
	}
}

func (t tokens) pastEnglishAdverbs(i int) int {
	const most = 6
	for range most {
		word, next := t.at(i), t.at(i+1)
		switch {
		case !t.isWord(i):
			past := t.pastAside(i)
			if past == i {
				return i
			}
			i = past
		case t.joined(i+1, hyphen):
			if end := t.compoundEnd(i); strings.HasSuffix(t.at(end), "ly") {
				i = end + 1
				continue
			}
			return i
		case isEnglishAdverbPair(word, next):
			i += 2
		case word == "being" || word == "getting":
			return i
		case isEnglishAdverb(word), word == "t" && t[i].gap == apostrophe:
			i++
			if (isCoordinator(next) || next == ",") && strings.HasSuffix(word, "ly") && isEnglishAdverb(t.at(i+1)) {
				i++
			}
		default:
			return i
		}
	}
	return i
}

// isPassive tells a verb from an adjective, and "it's" as "it is" from "it has".
func (c *construction) isPassive() bool {
	verb, next := c.at(c.verb), c.at(c.verb+1)
	usage := englishUsage(verb)
	switch {
	case usage == adjective, c.subject == "there" && c.form != isOrHas && c.beforeNoun():
		return false
	case verb == "said" && c.at(c.aux) == "being" && (c.subject == "that" || c.subject == "this"): // "that being said"
		return false
	case c.hasAgent():
		return true
	case isDo(c.at(c.aux-1)) && isBare(verb):
		return false // "all you do is run it"
	case usage == feeling, c.isGraded():
		return false
	case c.tokens[c.verb].gap == hyphen && c.form != eventive && !isVerbPrefix(c.at(c.verb-1)):
		return false
	case c.form != eventive && c.beforeNoun() && (!takesComplement(verb) || c.form == gets):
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
	case usage == state:
		return c.form != ongoing && c.form != isOrHas
	case usage == personalState:
		return c.form == eventive || c.form == gets || !isPerson(c.subject)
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
	default:
		return false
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
	switch c.at(c.aux - 1) {
	case "it", "that", "what", "everything", "nothing", "something", "anything", "how", "where", "when", "why":
		hasObject := isDeterminer(next) && next != "that" && next != "every" && next != "each" || isObjectPronoun(next)
		return isNaming(verb) || !hasObject && !isOftenPerfect(verb)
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
