package prose

import "strings"

// frenchParticiple returns the masculine singular of a past participle, or "" for any other word.
func frenchParticiple(word string) string {
	if isFrenchLookalike(word) {
		return ""
	}
	stem := strings.TrimSuffix(strings.TrimSuffix(word, "s"), "e")
	if strings.HasSuffix(stem, "é") || isFrenchIrregular(stem) {
		return stem
	}
	if strings.HasSuffix(word, "s") && isFrenchIrregular(word) { // mis, inclus
		return word
	}
	for _, prefix := range [...]string{"re", "ré", "pré"} {
		if base, has := strings.CutPrefix(stem, prefix); has && len(base) > len("vu") && isFrenchIrregular(base) {
			return stem
		}
	}
	return ""
}

// isFrenchLookalike lists the words that end like a participle.
func isFrenchLookalike(word string) bool {
	switch word {
	case "amis", "année", "années", "beauté", "bébé", "café", "clé", "clés", "comité", "curé", "côté", "demis", "du", "ennemis",
		"député", "députée", "députés", "enceinte", "enceintes", "entreprise", "entreprises", "fée", "idée", "idées",
		"liberté", "lycée", "maintenant", "malgré", "marché", "moitié", "musée", "nécessité", "priorité", "propriété",
		"qualité", "réalité", "saint", "sainte", "saints", "santé", "société", "synonyme", "vérité", "été":
		return true
	default:
		return false
	}
}

// isFrenchIrregular reports whether a word is the masculine singular participle of a verb that does not end in "er".
func isFrenchIrregular(word string) bool {
	switch word {
	case "aboli", "abruti", "applaudi", "avili", "bruni", "crépi", "dégourdi", "désuni", "endormi", "engourdi", "ennobli", "épaissi", "équarri", "honni", "jauni", "loti", "mûri", "tari", "vieilli", "désobéi", "obéi", "assagi", "abouti", "accompli", "accueilli", "adouci", "affaibli", "affermi", "affranchi", "agrandi", "alourdi",
		"amaigri", "aminci", "amoindri", "amorti", "anobli", "anéanti", "aplani", "aplati", "appauvri", "approfondi",
		"arrondi", "assailli", "assaini", "asservi", "assombri", "assorti", "assoupli", "assouvi", "assujetti", "attendri",
		"averti", "banni", "blanchi", "bouilli", "brandi", "bâti", "béni", "choisi", "chéri", "consenti", "converti",
		"cueilli", "dessaisi", "desservi", "diverti", "durci", "défini", "dégarni", "démenti", "démoli", "démuni", "embelli",
		"embouti", "empli", "endurci", "enfoui", "englouti", "enlaidi", "enrichi", "enseveli", "envahi", "fini", "fleuri",
		"fourni", "franchi", "garanti", "garni", "gravi", "guéri", "haï", "imparti", "infléchi", "inverti", "investi",
		"meurtri", "muni", "nanti", "noirci", "nourri", "obscurci", "ourdi", "perverti", "poli", "poursuivi", "pressenti",
		"prédéfini", "prérempli", "préétabli", "puni", "pétri", "raccourci", "radouci", "raffermi", "rafraichi", "rafraîchi",
		"rajeuni", "ralenti", "ravi", "rebâti", "reconverti", "recueilli", "redéfini", "refroidi", "rempli", "ressenti",
		"resservi", "ressorti", "réfléchi", "régi", "réinvesti", "réparti", "rétabli", "rétréci", "réuni", "réussi", "rôti",
		"saisi", "sali", "senti", "serti", "servi", "sorti", "subi", "subverti", "suivi", "terni", "trahi", "travesti", "uni",
		"verni", "vomi", "ébloui", "éclairci", "élargi", "établi", "étourdi":
		return true
	case "absous", "acquis", "assis", "bu", "circoncis", "clos", "conclu", "confit", "conquis", "contraint", "contredit",
		"convaincu", "cousu", "craint", "cru", "cuit", "dissous", "dissout", "dit", "dépourvu", "dévolu", "dû", "enclos",
		"encouru", "entrevu", "entrouvert", "exclu", "frit", "inclus", "interdit", "lu", "maudit", "mordu", "moulu", "mû",
		"offert", "ouvert", "parcouru", "perdu", "plaint", "pourvu", "promu", "prédit", "prévu", "reconquis", "recousu",
		"recuit", "redit", "relu", "requis", "revu", "revécu", "revêtu", "rouvert", "réouvert", "répandu", "résolu", "réélu",
		"secouru", "sis", "souffert", "su", "séduit", "tordu", "vaincu", "valu", "voulu", "vu", "vécu", "vêtu", "élu", "ému":
		return true
	case "adjoint", "appoint", "attrait", "bienfait", "chemis", "conjoint", "forfait", "hypocrit", "imparfait", "inattendu",
		"inconnu", "malentendu", "manuscrit", "méfait", "mépris", "parfait", "point", "portrait", "prix", "retrait", "tamis",
		"trait":
		return false
	}
	for _, family := range [...]string{
		"mis", "pris", "duit", "truit", "crit", "fait", "trait", "eint", "joint", "couvert", "tenu", "çu", "connu", "battu", "endu", "ondu", "rompu",
	} {
		if strings.HasSuffix(word, family) {
			return true
		}
	}
	return word == "du" || word == "convenu" || word == "prévenu"
}

// frenchUsage says how a participle behaves after "être". Those that it does not know are actions.
func frenchUsage(participle string) usage {
	switch participle {
	case "allé", "arrivé", "demeuré", "décédé", "né", "rené", "resté", "retombé", "tombé", "trépassé": // the perfect of verbs that have no passive
		return adjective
	case "descendu", "entré", "monté", "passé", "redescendu", "remonté", "rentré", "repassé", "ressorti", "retourné", "sorti":
		return motion
	case "abstrait", "acharné", "affamé", "aisé", "approprié", "assis", "assoiffé", "attentionné", "aîné", "carré", "censé",
		"diplômé", "disproportionné", "distrait", "doué", "démesuré", "dénué", "dépourvu", "désolé", "effréné", "ensoleillé",
		"erroné", "escarpé", "fortuné", "futé", "guindé", "handicapé", "illimité", "immaculé", "inachevé", "inadapté",
		"inaltéré", "inaperçu", "inapproprié", "inchangé", "incompris", "incontesté", "indéfini", "indéterminé", "inespéré",
		"inexpliqué", "inexploité", "inexploré", "inexpérimenté", "infondé", "inhabité", "injustifié", "inné", "inoccupé",
		"inopiné", "insatisfait", "insensé", "insoumis", "instantané", "inutilisé", "inégalé", "malaisé", "momentané",
		"navré", "ravi", "rusé", "salé", "sensé", "simultané", "sis", "situé", "sophistiqué", "spontané", "sucré", "vallonné",
		"varié", "âgé":
		return adjective
	case "abonné", "blasé", "rassuré", "embarrassé", "déboussolé", "familiarisé", "désorienté", "compliqué", "convaincu", "déprimé", "déçu", "emballé", "embêté", "enchanté", "excité", "fatigué",
		"fâché", "gêné", "habitué", "inquiété", "intéressé", "motivé", "passionné", "persuadé", "poli", "pressé", "raffiné",
		"risqué", "satisfait", "soigné", "stressé", "surpris", "tenté", "ému", "énervé", "épuisé", "étonné", "évolué":
		return feeling
	case "marié", "relié", "élevé":
		return state
	default:
		return action
	}
}

// isFrenchPrefix lists what a hyphen joins to a verb. Other compounds are nouns or adjectives: "lieu-dit", "nouveau-né".
func isFrenchPrefix(word string) bool {
	switch word {
	case "auto", "co", "contre", "copié", "dé", "non", "post", "pré", "re", "ré", "rétro", "sous", "sur", "télé":
		return true
	default:
		return false
	}
}
