package prose

import "strings"

// isFrenchAdverb reports whether a word can stand between "être" and its participle.
func isFrenchAdverb(word string) bool {
	switch word {
	case "ailleurs", "ainsi", "alors", "assez", "auparavant", "aussi", "aussitôt", "autant", "autrefois", "beaucoup", "bien",
		"bientôt", "cependant", "certes", "chacun", "chacune", "davantage", "demain", "depuis", "donc", "dorénavant", "déjà",
		"désormais", "encore", "enfin", "ensemble", "ensuite", "exprès", "fort", "guère", "hier", "hélas", "ici", "jadis",
		"jamais", "juste", "longtemps", "là", "maintenant", "mal", "mieux", "moins", "même", "non", "néanmoins", "parfois",
		"partout", "pas", "peu", "plus", "plutôt", "point", "pourtant", "presque", "puis", "qu", "quasi", "que",
		"quelquefois", "rien", "si", "sitôt", "soit", "soudain", "souvent", "super", "surtout", "tant", "tantôt", "tard",
		"toujours", "tous", "tout", "toute", "toutefois", "toutes", "trop", "très", "tôt", "vite", "volontiers":
		return true
	case "bâtiment", "comment", "document", "département", "gouvernement", "instrument", "moment", "monument", "mouvement",
		"élément":
		return false
	default:
		return strings.HasSuffix(word, "ment")
	}
}

// frenchAdverbTails returns the ways in which a word goes on to make an adverb, with commas between them.
func frenchAdverbTails(first string) string {
	switch first {
	case "en":
		return "effet,fait,outre,revanche,partie,grande partie,général,réalité,principe,particulier,permanence,moyenne,plus,tout cas," +
			"même temps,premier lieu,priorité,majorité,totalité,pratique,théorie,conséquence,quelque sorte,aucun cas,rien,fin de compte"
	case "à":
		return "nouveau,présent,peine,son tour,leur tour,la fois,l origine,l époque,ce jour,jamais,moitié,tort,juste titre,chaque fois," +
			"peu près,terme,priori,nouveau,l heure actuelle,la base,plusieurs reprises"
	case "par":
		return "ailleurs,exemple,conséquent,contre,la suite,défaut,définition,nature,endroits"
	case "de":
		return "nouveau,plus en plus,moins en moins,plus,fait,facto,ce fait,toute façon,même,loin,préférence,surcroît,suite"
	case "d":
		return "abord,ailleurs,ores et déjà,emblée,autant plus,habitude,office,ordinaire,avance"
	case "pour":
		return "l instant,le moment,l heure,autant,la plupart,la première fois,l essentiel,partie,sa part,leur part,ainsi dire"
	case "au":
		return "moins,contraire,départ,début,préalable,mieux,final,total,passage"
	case "tout":
		return "à fait,de suite,de même,d abord,à coup"
	case "quant":
		return "à lui,à elle,à eux,à elles"
	case "lui", "elle", "eux", "elles":
		return "aussi,même,mêmes,non plus"
	case "le":
		return "plus,moins,mieux"
	case "la":
		return "plupart du temps"
	case "un":
		return "peu,temps,jour,moment"
	case "sans":
		return "doute,cesse,aucun doute"
	case "bien":
		return "sûr,entendu"
	case "peu", "petit":
		return "à peu,à petit"
	case "dès":
		return "lors,le départ,le début"
	case "cette":
		return "fois ci,fois,année"
	case "une":
		return "nouvelle fois,fois de plus,fois"
	case "du":
		return "tout,coup,moins"
	case "avant", "malgré", "après":
		return "tout"
	case "ci":
		return "dessus,dessous,après"
	case "plus":
		return "ou moins"
	case "aujourd":
		return "hui"
	case "peut":
		return "être"
	case "quand":
		return "même"
	case "bel":
		return "et bien"
	case "entre":
		return "autres,temps"
	case "a":
		return "priori"
	case "jusqu":
		return "ici,alors,à présent"
	case "jusque":
		return "là"
	case "maintes", "plusieurs", "deux", "trois":
		return "fois"
	default:
		return ""
	}
}

func isAvoir(word string) bool {
	switch word {
	case "a", "ai", "aie", "aient", "aies", "ait", "as", "aura", "aurai", "auraient", "aurais", "aurait", "auras", "aurez",
		"auriez", "aurions", "aurons", "auront", "avaient", "avais", "avait", "avez", "aviez", "avions", "avoir", "avons",
		"ayant", "ayez", "ayons", "eurent", "eut", "eût", "ont":
		return true
	default:
		return false
	}
}

func isFrenchDeterminer(word string) bool {
	switch word {
	case "au", "aux", "ce", "ces", "cet", "cette", "chaque", "des", "du", "l", "la", "le", "les", "leur", "leurs", "mes",
		"mon", "nos", "notre", "ses", "son", "tes", "ton", "un", "une", "vos", "votre":
		return true
	default:
		return false
	}
}

// isFrenchPreposition lists those that introduce a past infinitive.
func isFrenchPreposition(word string) bool {
	return word == "après" || word == "de" || word == "d" || word == "sans" || word == "pour"
}

func isFrenchCoordinator(word string) bool { return word == "et" || word == "ou" || word == "mais" }
