package prose

import "strings"

// tense is the form of "être" in a construction.
type tense uint8

const (
	notEtre  tense = iota
	ongoing        // est, était: a state as often as an action
	bounded        // fut, sera, soit
	unbound        // être
	compound       // été: never the perfect of a verb of motion
)

func (t tokens) frenchAuxiliary(i int) tense {
	var form tense
	switch t[i].text {
	case "es", "est", "sommes", "sont", "suis", "étaient", "étais", "était", "étant", "étiez", "étions", "êtes":
		form = ongoing
	case "furent", "fus", "fussent", "fut", "fûmes", "fût", "fûtes", "sera", "serai", "seraient", "serais", "serait", "seras",
		"serez", "seriez", "serions", "serons", "seront", "soient", "sois", "soit", "soyez", "soyons":
		form = bounded
	case "être", "etre":
		form = unbound
	case "été":
		form = compound
	default:
		return notEtre
	}
	if t[i].gap == hyphen && (form != unbound || t.at(i-1) != "peut" || !t.isWord(i-2)) || t.isFrenchHomonym(i) {
		return notEtre
	}
	return form
}

// isFrenchHomonym tells the nouns (l'été, les sommes, un être, l'est) and the conjunction "soit" from the verb.
func (t tokens) isFrenchHomonym(i int) bool {
	before := t.at(i - 1)
	switch t[i].text {
	case "été":
		return before == "d" || before == "en" && !isAvoir(t.at(i-2)) || before == "plein" || isFrenchDeterminer(before)
	case "sommes":
		return isFrenchDeterminer(before) || before == "de"
	case "être":
		// "peut-être" is a common slip for "peut être", unless a verb comes before it.
		return isFrenchDeterminer(before) && before != "leur" || t[i].gap == hyphen && t.followsFrenchVerb(i-1)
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
	return isAvoir(before) || isFrenchAdverb(before) || isFrenchCoordinator(before) || t[i-1].gap == hyphen || t.frenchAuxiliary(i-1) != notEtre ||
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

func frenchPassives(found []stretch, t tokens, heading bool) []stretch {
	for i := 0; i < len(t); i++ {
		form := t.frenchAuxiliary(i)
		if form == notEtre {
			continue
		}
		start := t.pastFrenchAdverbs(t.pastInversion(i+1), form)
		if !t.isWord(start) || t[start].capital && !heading && !t[i].capital {
			continue
		}
		verb := t.compoundEnd(start)
		lemma := frenchParticiple(t[verb].text)
		if lemma == "" || verb > start && !isFrenchPrefix(t.at(verb-1)) || t.isPronominal(i) || !t.isFrenchPassive(form, verb, lemma) {
			continue
		}
		first := i
		if form == compound && isAvoir(t.at(i-1)) {
			first--
		}
		found = append(found, stretch{first, verb})
		i = verb
	}
	return found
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

func (t tokens) pastFrenchAdverbs(i int, form tense) int {
	const most = 6
	for range most {
		past := t.pastAside(i)
		if t.isWord(i) {
			past = i + t.frenchAdverbLength(i)
			if past == i && form == compound && t.at(i) == "en" && t.isWord(i+1) && t.at(i+1) != "train" {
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

func (t tokens) isFrenchPassive(form tense, verb int, lemma string) bool {
	next := verb + 1
	if isFrenchAdverb(t.at(next)) {
		next++
	}
	agent := t.at(next) == "par" && t.frenchAdverbLength(next) == 0
	switch frenchUsage(lemma) {
	case adjective:
		return false
	case motion:
		afterModal := form == unbound && !t.followsPreposition(verb)
		return form == compound || afterModal || agent && lemma != "passé" && lemma != "repassé" && !strings.HasSuffix(lemma, "entré")
	case feeling:
		return agent || form == compound
	case state:
		return agent || form != ongoing
	default:
		return true
	}
}

// followsPreposition tells "après être entré" from "peut être entré".
func (t tokens) followsPreposition(verb int) bool {
	aux := verb - 1
	for t.frenchAuxiliary(aux) != unbound {
		aux--
	}
	before := t.at(aux - 1)
	return isFrenchPreposition(before) || before == "y" || before == "en" || strings.HasPrefix(before, "sembl")
}
