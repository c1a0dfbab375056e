package prose

import "strings"

var french = lexicon{
	auxiliaries: []conjugation{
		{ongoing, "suis es est sommes êtes sont étais était étions étiez étaient étant"},
		{bounded, "fus fut fût fûmes fûtes furent fussent serai seras sera serons serez seront"},
		{bounded, "serais serait serions seriez seraient sois soit soyons soyez soient"},
		{infinitive, "être etre"},
		{eventive, "été"},
	},
	phrases: frenchPhrases,
	passive: tokens.frenchPassive,
}

// isFrenchHomonym tells the nouns (l'été, les sommes, un être, l'est) and the conjunction "soit" from the verb.
func (t tokens) isFrenchHomonym(i int) bool {
	before := t.at(i - 1)
	if t[i].gap == hyphen { // "peut-être" is a common slip for "peut être", but not after a verb
		return before != "peut" || !t.isWord(i-2) || t.followsFrenchVerb(i-1)
	}
	switch t[i].text {
	case "été":
		return before == "d" || before == "en" && !isAvoir(t.at(i-2)) || before == "plein" || isFrenchDeterminer(before)
	case "sommes":
		return isFrenchDeterminer(before) || before == "de"
	case "être":
		return isFrenchDeterminer(before) && before != "leur"
	case "est":
		return before == "l" || before == "nord" || before == "sud"
	case "soit":
		return !t.isWord(i-1) && !t.followsQue(i)
	default:
		return false
	}
}

func (t tokens) followsFrenchVerb(i int) bool {
	before := t.at(i - 1)
	return isAvoir(before) || isFrenchAdverb(before) || isFrenchCoordinator(before) || t[i-1].gap == hyphen || t[i-1].form != notAuxiliary ||
		strings.HasSuffix(before, "ait") || strings.HasSuffix(before, "ez")
}

func (t tokens) followsQue(i int) bool {
	const reach = 25
	for j := i - 1; j >= max(0, i-reach) && !t.endsSentence(j); j-- {
		if t[j].text == "que" || t[j].text == "qu" {
			return true
		}
	}
	return false
}

func (t tokens) frenchPassive(i int, heading bool) (stretch, bool) {
	start := t.pastFrenchAdverbs(t.pastInversion(i+1), t[i].form)
	if !t.isWord(start) || t[start].capital && !heading && !t[i].capital {
		return stretch{}, false
	}
	verb := t.compoundEnd(start)
	lemma := frenchParticiple(t[verb].text)
	if lemma == "" || verb > start && !isFrenchPrefix(t.at(verb-1)) || t.isFrenchHomonym(i) || t.isPronominal(i) {
		return stretch{}, false
	}
	first := i
	if t[i].form == eventive && isAvoir(t.at(i-1)) {
		first--
	}
	return stretch{first, verb}, t.isFrenchVerb(i, verb, lemma)
}

// isPronominal reports whether the auxiliary makes the perfect of a reflexive verb: "elle s'est trompée".
// A pronoun of another person than the verb's is only an indirect object: "il m'est demandé".
func (t tokens) isPronominal(aux int) bool {
	i := aux - 1
	switch t.at(i) {
	case "en", "y", "le", "la", "les", "l":
		i--
	}
	verb := t[aux].text
	singular := strings.HasSuffix(verb, "s") && !strings.HasSuffix(verb, "ons") && !strings.HasSuffix(verb, "mes") &&
		!strings.HasSuffix(verb, "tes") || verb == "serai"
	impersonal := verb == "étant" || verb == "être" && isFrenchPreposition(t.at(i-1))
	switch pronoun := t.at(i); pronoun {
	case "se", "s":
		return true
	case "me", "m", "te", "t":
		return singular || impersonal
	case "nous", "vous":
		before := t.at(i - 1)
		if before == "ne" {
			return impersonal || agreesWith(pronoun, verb)
		}
		return impersonal || agreesWith(pronoun, verb) && (before == pronoun || before == "qui" || t.joined(aux+1, hyphen))
	default:
		return false
	}
}

func agreesWith(pronoun, verb string) bool {
	if pronoun == "nous" {
		return strings.HasSuffix(verb, "ons") || strings.HasSuffix(verb, "mes")
	}
	return strings.HasSuffix(verb, "ez") || strings.HasSuffix(verb, "tes")
}

// pastInversion skips the subject in "est-il" and "sera-t-elle".
func (t tokens) pastInversion(i int) int {
	if t.at(i) == "t" {
		i++
	}
	switch t.at(i) {
	case "je", "tu", "il", "elle", "on", "nous", "vous", "ils", "elles", "ce":
		if t[i].gap != space || t[i].text[0] == 'i' {
			return i + 1
		}
	}
	return i
}

func (t tokens) pastFrenchAdverbs(i int, form auxiliary) int {
	const most = 6
	for range most {
		past := t.pastAside(i)
		if t.isWord(i) {
			past = i + t.frenchAdverbLength(i)
			if past == i && form == eventive && t.at(i) == "en" && t.isWord(i+1) && t.at(i+1) != "train" {
				past = i + 2
			}
		}
		if past == i {
			break
		}
		if i = past; isFrenchCoordinator(t.at(i)) && isFrenchAdverb(t.at(i+1)) {
			i++
		}
	}
	return i
}

// frenchAdverbLength returns the number of tokens in the adverb at i, or 0.
func (t tokens) frenchAdverbLength(i int) int {
	for rest := frenchAdverbTails(t[i].text); rest != ""; {
		var tail string
		tail, rest, _ = strings.Cut(rest, ",")
		if n := t.spells(i+1, tail); n > 0 {
			return 1 + n
		}
	}
	if isFrenchAdverb(t[i].text) && !t.joined(i+1, hyphen) {
		return 1
	}
	return 0
}

// spells returns the number of words in a phrase if they are the tokens from i on, and otherwise 0.
func (t tokens) spells(i int, phrase string) int {
	n := 0
	for ; phrase != ""; n++ {
		word := t.at(i + n)
		if !strings.HasPrefix(phrase, word) || word == "" || len(phrase) > len(word) && phrase[len(word)] != ' ' {
			return 0
		}
		phrase = phrase[min(len(phrase), len(word)+1):]
	}
	return n
}

// isFrenchVerb tells a passive from an adjective, and from the perfect of a verb of motion.
func (t tokens) isFrenchVerb(aux, verb int, lemma string) bool {
	form, next := t[aux].form, verb+1
	if isFrenchAdverb(t.at(next)) {
		next++
	}
	agent := t.at(next) == "par" && t.frenchAdverbLength(next) == 0
	switch frenchUsage(lemma) {
	case adjective:
		return false
	case motion:
		afterModal := form == infinitive && !t.isPastInfinitive(aux)
		handed := lemma == "passé" && t.isRecipientInCode(next)
		return form == eventive || afterModal || handed || agent && lemma != "passé" && lemma != "repassé" && !strings.HasSuffix(lemma, "entré")
	case feeling:
		return agent || form == eventive
	case state:
		return agent || form != ongoing
	default:
		return true
	}
}

// isRecipientInCode knows what a value is passed to or as: "est passée à la fonction", "en argument".
func (t tokens) isRecipientInCode(i int) bool {
	if !isAmong(t.at(i), "à|au|aux|en|comme") {
		return false
	}
	if isFrenchDeterminer(t.at(i + 1)) {
		i++
	}
	return isAmong(strings.TrimSuffix(t.at(i+1), "s"), "argument|paramètre|prop|fonction|méthode|composant|constructeur|script")
}

// isPastInfinitive tells "après être entré" from "peut être entré".
func (t tokens) isPastInfinitive(aux int) bool {
	before := t.at(aux - 1)
	return isFrenchPreposition(before) || before == "y" || before == "en" || strings.HasPrefix(before, "sembl")
}
