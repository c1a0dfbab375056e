package prose

import "strings"

func isEnglishParticiple(word string) bool {
	if len(word) > 3 && strings.HasSuffix(word, "ed") {
		return !endsLikeParticiple(word)
	}
	if isEnglishIrregular(word) {
		return true
	}
	if len(word) < len("relit") {
		return false
	}
	for _, prefix := range [...]string{"re", "over", "under", "mis", "pre", "out", "up", "with", "fore", "un"} {
		if word[0] != prefix[0] {
			continue
		}
		if stem, has := strings.CutPrefix(word, prefix); has && isEnglishIrregular(stem) {
			return !endsLikeParticiple(word)
		}
	}
	return false
}

// endsLikeParticiple lists the words that only look like one.
func endsLikeParticiple(word string) bool {
	switch word {
	case "ahmed", "alfred", "beloved", "biped", "bleed", "breed", "creed", "crooked", "deed", "embed", "exceed", "feed",
		"flatbed", "fred", "greed", "hatred", "heed", "hotbed", "hundred", "indeed", "infrared", "jagged", "jared", "kindred",
		"mohammed", "moped", "naked", "need", "output", "outset", "preset", "proceed", "ragged", "reed", "relent",
		"represent", "present", "outlet", "outcast", "overcast", "outspoken", "rugged", "sacred", "seabed", "seed", "shred", "sled", "speed", "steed", "succeed", "testbed", "tweed",
		"uplit", "upshot", "weed", "wicked", "wretched":
		return true
	default:
		return false
	}
}

func isEnglishIrregular(word string) bool {
	switch word {
	case "beaten", "beat", "gotten", "ran", "wrote", "took", "proofread", "handwritten", "interwoven", "inlaid", "typecast", "beheld", "begun", "bent", "beset", "bitten", "blown", "born", "borne", "bought", "bound", "broadcast", "broken",
		"brought", "built", "burnt", "cast", "caught", "chosen", "cut", "dealt", "done", "drawn", "dreamt", "driven", "dug",
		"eaten", "fed", "felt", "flown", "flung", "forbidden", "forecast", "forgiven", "forgotten", "forsaken", "fought",
		"found", "frozen", "given", "grown", "heard", "held", "hewn", "hidden", "hit", "hung", "hurt", "kept", "knit",
		"known", "laid", "learnt", "led", "left", "lent", "let", "lit", "lost", "made", "meant", "met", "mown", "offset",
		"overcome", "paid", "proven", "put", "read", "ridden", "run", "rung", "said", "sawn", "seen", "sent", "set", "sewn",
		"shaken", "shaven", "shed", "shorn", "shot", "shown", "shrunk", "shut", "slain", "slit", "slung", "smitten", "sold",
		"sought", "sown", "spelt", "spent", "spilt", "split", "spoilt", "spoken", "spread", "spun", "stolen", "stood",
		"strewn", "stricken", "struck", "strung", "stung", "sung", "sunk", "swept", "sworn", "swung", "taken", "taught",
		"thought", "thrown", "thrust", "told", "torn", "trodden", "typeset", "undergone", "woken", "won", "worn", "wound",
		"woven", "written", "wrung":
		return true
	default:
		return false
	}
}

// usage is how a participle behaves after its auxiliary.
type usage uint8

const (
	action        usage = iota
	result              // an action if the sentence goes on to say how or when: "is closed", "is closed on exit"
	state               // a state in the present tense, and an action otherwise: "is married", "was married"
	personalState       // a state when said of a person: "we are prepared", "the index is prepared"
	feeling             // a verb only with an agent: "is annoyed by"
	motion              // in French, a verb whose perfect takes "être", and that has a passive too: "est sorti", "a été sorti"
	adjective           // never a passive, which goes for intransitive verbs too
)

func englishUsage(participle string) usage {
	switch participle {
	case "closed", "committed", "connected", "damaged", "fertilized", "hurt", "injured", "isolated", "linked", "lost", "mixed",
		"occupied", "qualified":
		return result
	case "broken", "divorced", "engaged", "involved", "married", "related", "retired":
		return state
	case "blocked", "booked", "convinced", "covered", "decided", "dedicated", "destined", "determined", "devoted", "disposed",
		"disturbed", "exhausted", "fed", "focused", "hooked", "invested", "loaded", "motivated", "opposed", "organized",
		"overwhelmed", "prepared", "relaxed", "reserved", "resolved", "satisfied", "screwed", "set", "settled", "spoiled",
		"torn", "wasted":
		return personalState
	case "accustomed", "acquainted", "addicted", "advanced", "alarmed", "amazed", "amused", "annoyed", "appalled", "ashamed",
		"astonished", "astounded", "baffled", "bewildered", "biased", "bloated", "bored", "bummed", "cluttered",
		"complicated", "concerned", "confounded", "confused", "convoluted", "crowded", "delighted", "depressed",
		"disappointed", "disgusted", "disheartened", "disillusioned", "dismayed", "dissatisfied", "distracted", "elated",
		"embarrassed", "enamored", "enamoured", "enraged", "excited", "experienced", "fascinated", "flattered", "flustered",
		"frightened", "frustrated", "gutted", "horrified", "humbled", "hyped", "impressed", "inclined", "indebted",
		"infuriated", "interested", "intimidated", "intrigued", "irritated", "misguided", "mistaken", "mystified", "obsessed",
		"outdated", "outraged", "overjoyed", "perplexed", "pleased", "preoccupied", "psyched", "puzzled", "relieved",
		"saddened", "scared", "shocked", "spooked", "startled", "stoked", "stumped", "stunned", "surprised", "terrified",
		"thrilled", "tired", "troubled", "upset", "varied", "worried":
		return feeling
	case "aged", "antiquated", "belated", "conceited", "contrived", "deceased", "demented", "deranged", "dilapidated",
		"disadvantaged", "diseased", "disgruntled", "disinterested", "disorganized", "famed", "fashioned", "flawed",
		"fledged", "gifted", "hearted", "jaded", "minded", "nuanced", "opinionated", "oriented", "outmoded", "overpriced",
		"overrated", "perverted", "prejudiced", "privileged", "renowned", "seasoned", "sighted", "skilled", "sophisticated",
		"spirited", "talented", "underpowered", "underprivileged", "underrated", "understaffed", "underused", "versed",
		"winded":
		return adjective
	case "appeared", "arrived", "belonged", "consisted", "died", "disappeared", "elapsed", "emerged", "existed", "expired",
		"happened", "lasted", "occurred", "remained", "seemed", "stayed", "stood":
		return adjective
	}
	if strings.HasPrefix(participle, "un") && !strings.HasPrefix(participle, "under") && !isVerbInUn(participle) {
		return adjective
	}
	return action
}

// isVerbBefore lists the participles that are adjectives, except before one word: "is mistaken for".
func isVerbBefore(participle, next string) bool {
	switch participle {
	case "broken":
		return next == "into" || next == "down" || next == "up"
	case "confused":
		return next == "with" || next == "for"
	case "mistaken":
		return next == "for"
	case "relieved":
		return next == "of"
	case "experienced":
		return next == "as"
	case "advanced":
		return next == "to" || next == "through"
	case "set":
		return next == "up"
	default:
		return false
	}
}

// isVerbInUn lists the participles in "un" that undo something, where the rest only deny it.
func isVerbInUn(participle string) bool {
	switch participle {
	case "unblocked", "unboxed", "uncompressed", "uncovered", "undone", "unearthed", "unescaped", "unfolded", "unified",
		"uninstalled", "unleashed", "unlinked", "unloaded", "unlocked", "unmarshaled", "unmarshalled", "unmasked",
		"unmounted", "unpacked", "unpinned", "unplugged", "unraveled", "unravelled", "unregistered", "unrolled", "unsealed",
		"unsubscribed", "untangled", "unveiled", "unwound", "unwrapped", "unzipped":
		return true
	default:
		return false
	}
}

// isVerbPrefix lists what a hyphen joins to a verb. Other compounds are adjectives: "well-known", "text-based".
func isVerbPrefix(word string) bool {
	switch word {
	case "back", "co", "de", "down", "e", "fine", "mass", "mis", "over", "pre", "pretty", "re", "server", "sub", "under", "up":
		return true
	default:
		return isVerbHalf(word)
	}
}

// isVerbHalf lists the first halves of verbs that people write with a space too: "garbage collected".
func isVerbHalf(word string) bool {
	switch word {
	case "auto", "bulk", "cherry", "code", "copy", "cross", "double", "fact", "force", "garbage", "hand", "hard", "hot",
		"json", "lazy", "load", "memory", "open", "peer", "purpose", "rate", "reference", "reverse", "spell", "squash",
		"type", "unit", "url", "version", "air", "beta", "black", "crowd", "dry", "field", "fuzz", "live", "machine",
		"soft", "spray", "stress", "video", "white":
		return true
	default:
		return false
	}
}

// takesComplement lists the passives that a bare noun or an adjective may follow: "is considered good practice".
func takesComplement(participle string) bool {
	switch participle {
	case "allowed", "asked", "assigned", "assumed", "awarded", "born", "brought", "built", "caught", "charged", "colored",
		"coloured", "cut", "declared", "denied", "fed", "found", "given", "granted", "guaranteed", "handed", "held", "issued",
		"judged", "kept", "left", "made", "marked", "offered", "paid", "painted", "passed", "presumed", "promised",
		"pronounced", "proved", "proven", "provided", "put", "ranked", "rated", "refused", "rendered", "ruled", "run", "sent",
		"served", "set", "shot", "shown", "sold", "spelled", "spelt", "taken", "taught", "thrown", "told", "turned", "voted",
		"wished", "written":
		return true
	default:
		return isNaming(participle)
	}
}

func isNaming(participle string) bool {
	switch participle {
	case "appointed", "called", "considered", "crowned", "deemed", "dubbed", "elected", "entitled", "labeled", "labelled",
		"named", "nicknamed", "renamed", "termed", "titled":
		return true
	default:
		return false
	}
}

// isOftenPerfect lists the verbs after which "it's" most likely means "it has".
func isOftenPerfect(participle string) bool {
	switch participle {
	case "become", "begun", "caused", "changed", "continued", "crashed", "decreased", "dropped", "ended", "evolved", "failed",
		"felt", "gained", "grown", "helped", "improved", "increased", "led", "looked", "managed", "moved", "proved", "proven",
		"rained", "served", "sounded", "started", "stopped", "succeeded", "tried", "turned", "worked":
		return true
	default:
		return false
	}
}

// isIdiomWithGet lists the participles with which "get" means "become".
func isIdiomWithGet(participle string) bool {
	switch participle {
	case "acquainted", "carried", "connected", "done", "dressed", "finished", "lost", "mixed", "offended", "organized",
		"prepared", "set", "settled", "started":
		return true
	default:
		return false
	}
}

// isFronted lists the participles that come before their auxiliary: "attached is the report".
func isFronted(word string) bool {
	return word == "attached" || word == "enclosed" || word == "included"
}

// isBare lists the participles that are spelled like their infinitive.
func isBare(participle string) bool {
	switch participle {
	case "cast", "cut", "hit", "let", "put", "read", "rerun", "reset", "run", "set", "shut", "split", "spread":
		return true
	default:
		return false
	}
}

// isReporting lists the participles that a clause follows: "it's assumed you know Go".
func isReporting(participle string) bool {
	switch participle {
	case "advised", "assumed", "believed", "estimated", "expected", "hoped", "known", "recommended", "required", "said",
		"suggested", "thought":
		return true
	default:
		return false
	}
}
