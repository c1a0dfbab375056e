package prose

import "strings"

// isEnglishAdverb reports whether a word can stand between an auxiliary and its participle.
func isEnglishAdverb(word string) bool {
	switch word {
	case "afterward", "afterwards", "again", "all", "almost", "already", "also", "always", "anyway", "best", "better", "both",
		"each", "earlier", "either", "even", "ever", "far", "first", "forever", "further", "furthermore", "half", "hence",
		"henceforth", "here", "hereby", "herein", "herself", "himself", "however", "indeed", "instead", "itself", "just",
		"kinda", "last", "later", "least", "less", "likewise", "long", "maybe", "meanwhile", "more", "moreover", "most",
		"much", "myself", "neither", "never", "nevertheless", "next", "nonetheless", "not", "now", "nowadays", "often",
		"oftentimes", "once", "otherwise", "ourselves", "overall", "perhaps", "pretty", "quite", "rather", "seldom", "since",
		"so", "somehow", "sometimes", "somewhat", "soon", "sorta", "still", "super", "themselves", "then", "thereafter",
		"thereby", "therefore", "thus", "today", "together", "too", "twice", "very", "well", "yet", "yourself":
		return true
	case "ally", "anomaly", "apply", "assembly", "butterfly", "family", "fly", "friendly", "holy", "italy", "july", "lonely",
		"lovely", "monopoly", "rally", "reply", "silly", "supply", "ugly":
		return false
	default:
		return len(word) > 3 && strings.HasSuffix(word, "ly")
	}
}

func isEnglishAdverbPair(first, second string) bool {
	switch first {
	case "in":
		return second == "fact" || second == "turn" || second == "part" || second == "general" || second == "effect" ||
			second == "practice" || second == "particular" || second == "theory" || second == "principle" || second == "reality"
	case "at":
		return second == "least" || second == "first" || second == "last" || second == "times" || second == "all" || second == "once" ||
			second == "present" || second == "most" || second == "best"
	case "for":
		return second == "example" || second == "instance" || second == "now"
	case "by":
		return second == "default" || second == "definition" || second == "now" || second == "then" || second == "far"
	case "kind", "sort":
		return second == "of"
	case "of":
		return second == "course"
	case "no":
		return second == "longer" || second == "doubt"
	case "as":
		return second == "well" || second == "yet" || second == "such"
	case "pretty", "very":
		return second == "much"
	default:
		return false
	}
}

// isEnglishAdverbTriple knows "in most cases", "at that time" and their like.
func isEnglishAdverbTriple(first, second, third string) bool {
	switch first {
	case "in", "at", "for", "by":
		switch third {
		case "case", "cases", "time", "times", "point", "stage", "way", "ways", "reason", "means", "moment", "end":
			return isDeterminer(second) || second == "most" || second == "one"
		case "part":
			return second == "large"
		case "large":
			return second == "and"
		}
	case "as":
		return second == "a" && (third == "result" || third == "rule") || second == "of" && (third == "now" || third == "yet")
	case "more":
		return second == "or" && third == "less"
	}
	return false
}

// isModal covers the halves of contractions too: "won't" is "won" and "t".
func isModal(word string) bool {
	switch word {
	case "can", "cannot", "could", "couldn", "d", "did", "didn", "do", "does", "doesn", "don", "had", "hadn", "has", "hasn",
		"have", "haven", "ll", "may", "might", "must", "shall", "should", "shouldn", "t", "to", "ve", "will", "won", "would",
		"wouldn":
		return true
	default:
		return false
	}
}

func isDeterminer(word string) bool {
	switch word {
	case "a", "all", "an", "another", "any", "each", "every", "her", "his", "its", "many", "my", "no", "our", "several",
		"some", "such", "that", "the", "their", "these", "this", "those", "your":
		return true
	default:
		return false
	}
}

func isPerson(word string) bool {
	switch word {
	case "i", "you", "we", "they", "he", "she":
		return true
	default:
		return false
	}
}

// isHuman reports whether a subject is most likely people.
func isHuman(word string) bool {
	switch word {
	case "anyone", "clients", "customers", "developers", "everybody", "everyone", "folks", "nobody", "people", "readers",
		"somebody", "someone", "staff", "team", "users", "who":
		return true
	default:
		return isPerson(word)
	}
}

func isSubjectPronoun(word string) bool {
	switch word {
	case "anyone", "anything", "everyone", "everything", "it", "someone", "something", "that", "these", "this", "those":
		return true
	default:
		return isPerson(word)
	}
}

func isObjectPronoun(word string) bool {
	switch word {
	case "me", "you", "him", "us", "them", "it":
		return true
	default:
		return false
	}
}

func isQuestionWord(word string) bool {
	switch word {
	case "how", "why", "where", "when", "what", "which", "who", "whom", "whose":
		return true
	default:
		return false
	}
}

func isCoordinator(word string) bool {
	return word == "and" || word == "or" || word == "but" || word == "so"
}

func isParticle(word string) bool {
	switch word {
	case "along", "apart", "around", "aside", "away", "back", "down", "in", "off", "on", "out", "over", "through", "up", "upon":
		return true
	default:
		return false
	}
}

// isFunctionWord reports whether a word is a preposition, a conjunction, a determiner, a pronoun or a modal.
func isFunctionWord(word string) bool {
	switch word {
	case "about", "above", "across", "after", "against", "alongside", "although", "amid", "amidst", "among", "amongst", "as",
		"at", "atop", "because", "before", "behind", "below", "beneath", "beside", "besides", "between", "beyond", "by",
		"despite", "due", "during", "except", "for", "from", "if", "inside", "into", "like", "near", "nor", "of", "onto",
		"outside", "past", "per", "plus", "prior", "since", "than", "thanks", "there", "though", "throughout", "thru", "till",
		"toward", "towards", "under", "underneath", "unless", "unlike", "until", "unto", "versus", "via", "vs", "whatever",
		"whenever", "whereas", "wherever", "whether", "while", "whilst", "with", "within", "without":
		return true
	default:
		return isParticle(word) || isCoordinator(word) || isDeterminer(word) || isSubjectPronoun(word) || isObjectPronoun(word) ||
			isQuestionWord(word) || isModal(word)
	}
}

// followsVerbs lists the other words that come after a passive, and that no participle would describe.
func followsVerbs(word string) bool {
	switch word {
	case "abroad", "ahead", "alike", "allows", "alone", "aloud", "anymore", "anytime", "anywhere", "available", "backward",
		"backwards", "becomes", "beforehand", "clean", "close", "closer", "comes", "countless", "days", "deep", "deeper",
		"depends", "downstairs", "downstream", "downtown", "early", "east", "eight", "elsewhere", "empty", "enough", "equal",
		"everywhere", "false", "fast", "faster", "few", "fine", "five", "forward", "forwards", "four", "free", "fresh",
		"gives", "goes", "hard", "harder", "high", "higher", "home", "hours", "hundreds", "independent", "inline", "intact",
		"irrespective", "late", "live", "longer", "looks", "low", "lower", "makes", "matters", "means", "millions", "minutes",
		"months", "multiple", "nine", "north", "nothing", "nowhere", "numerous", "offline", "ok", "okay", "onboard", "one",
		"online", "open", "overnight", "anew", "overseas", "quicker", "ready", "regardless", "relative", "remains", "right",
		"seconds", "seems", "separate", "seven", "short", "similar", "six", "slower", "sometime", "somewhere", "sooner",
		"south", "straight", "takes", "ten", "thousands", "three", "tomorrow", "tonight", "true", "twenty", "two", "upfront",
		"upstairs", "upstream", "verbatim", "way", "weeks", "west", "wholesale", "worldwide", "wrong", "years", "yesterday":
		return true
	default:
		return false
	}
}

func isDo(word string) bool {
	return word == "do" || word == "does" || word == "did" || word == "doing"
}
