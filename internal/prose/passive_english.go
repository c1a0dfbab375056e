package prose

import "strings"

var english = lexicon{
	auxiliaries: []conjugation{
		{ongoing, "am is are isn aren ain m re isnt arent im youre theyre"},
		{bounded, "was were wasn weren wasnt werent"},
		{infinitive, "be"},
		{eventive, "been being"},
		{gets, "get gets got gotten getting"},
		{isOrHas, "s its thats"},
	},
	phrases: englishPhrases,
	passive: tokens.englishPassive,
}

// isEnglishHomonym reports whether token i is only spelled like an auxiliary.
func (t tokens) isEnglishHomonym(i int) bool {
	switch t[i].text {
	case "am":
		return t.isNumber(i - 1)
	case "its": // for "it's", where no noun follows: "its called a monad"
		return t.isWord(i+2) && !isFunctionWord(t.at(i+2)) || isCoordinator(t.at(i+2)) || !t.isWord(i+2) && t.at(i+2) != "."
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
	case !c.findVerb(), !heading && !t[i].capital && c.startsName():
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
	if c.takeVerb(next) || isVerbHalf(c.at(next)) && c.takeVerb(next+1) && !c.beforeNoun() {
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
	const longestSubject = 8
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
	if last := c.at(c.verb); c.verb == i+1 && (last == "up" || last == "off" || last == "out" || last == "down") { // "was backed-up"
		c.verb = i
	}
	return isEnglishParticiple(c.at(c.verb)) && !c.joined(c.verb+1, apostrophe) && (c.at(i) != "hit" || c.at(i+2) != "miss")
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
		case next == "%":
			i += 2
		case word == "for" && t.spells(i+1, "the most part") > 0, word == "more" && t.spells(i+1, "often than not") > 0,
			word == "for" && t.spells(i+1, "the first time") > 0, word == "from" && t.spells(i+1, "time to time") > 0:
			i += 4
		case isEnglishAdverbTriple(word, next, t.at(i+2)):
			i += 3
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
