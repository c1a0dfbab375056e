package prose

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"jiro/content"
)

// votes counts the words that point to a language.
type votes struct{ english, french, romance, other, words int }

// detect tells a post's language, and returns "" for any but English and French. A small sample settles most posts.
// For a few words that point nowhere, it makes a guess.
func detect(blocks []content.Block, z *tokenizer) (lang content.Lang, guessed bool) {
	const small, large, enough, lead = 320, 3200, 12, 5
	v := sample(blocks, small, z)
	if best := max(v.english, v.french); best < enough || best < lead*(v.english+v.french+v.other-best) {
		v = sample(blocks, large, z)
	}
	switch {
	case v.english+v.french+v.other > 0 || v.words > enough:
		return v.winner(), false
	case v.romance > 0:
		return content.French, true
	default:
		return content.English, true
	}
}

// sample counts the words in about so many bytes, spread over the post.
func sample(blocks []content.Block, budget int, z *tokenizer) votes {
	const piece = 80
	size := 0
	for i := range blocks {
		if !blocks[i].Quoted {
			size += len(blocks[i].Text)
		}
	}
	// A block is read whenever the sample falls behind its share of the text so far.
	var v votes
	passed, read := 0, 0
	for i := range blocks {
		text := blocks[i].Text
		if blocks[i].Quoted {
			continue
		}
		passed += len(text)
		if due := passed*budget/max(size, 1) - read; due > 0 {
			if limit := max(due, piece); len(text) > limit {
				text = text[:limit+max(0, bytes.IndexByte(text[limit:min(len(text), limit+piece)], ' '))]
			}
			read += len(text)
			v.count(z.split(text))
		}
	}
	return v
}

func (v *votes) winner() content.Lang {
	// One word in sixteen is far below any real English or French, and above what another language borrows from them.
	const rarest = 16
	lang, best := content.English, v.english
	if v.french > v.english || v.french == v.english && v.romance > 0 {
		lang, best = content.French, v.french
	}
	if best <= v.other || best < v.words/rarest {
		return ""
	}
	return lang
}

func (v *votes) count(t tokens) {
	for i, token := range t {
		if !isProse(token) {
			if token.text == "¿" || token.text == "¡" {
				v.other += 2
			} else if token.text == "?" && token.gap == space && t.isWord(i-1) && v.english == 0 {
				v.french++
			}
			continue
		}
		v.words++
		switch word := token.text; {
		case t.joined(i+1, apostrophe) && (word == "qu" || len(word) == 1 && strings.ContainsAny(word, "cdjlmnst")):
			v.french++
		case token.gap == apostrophe && (word == "s" || word == "t" || word == "re" || word == "ve" || word == "ll" || word == "m"):
			v.english++
		default:
			v.countWord(word)
		}
	}
}

// countWord goes by the common words of each language, less those that it shares with its neighbours, then by spelling.
func (v *votes) countWord(word string) {
	switch word {
	case "about", "all", "and", "any", "are", "at", "be", "been", "being", "but", "by", "can", "could", "did", "does", "ever",
		"every", "for", "from", "get", "got", "had", "has", "have", "he", "her", "here", "his", "hope", "how", "if", "into",
		"is", "it", "its", "just", "know", "let", "like", "make", "more", "most", "my", "need", "never", "new", "not", "now",
		"of", "one", "or", "our", "out", "ready", "really", "she", "should", "some", "sure", "than", "that", "the", "their",
		"then", "there", "these", "they", "think", "this", "those", "time", "to", "today", "up", "very", "want", "was", "way",
		"we", "were", "what", "when", "where", "which", "who", "why", "will", "with", "would", "whose", "people", "good", "yet", "you", "your":
		v.english++
	case "au", "aussi", "aux", "avec", "avez", "avons", "besoin", "bien", "ce", "cela", "ces", "cet", "cette", "chez",
		"combien", "comme", "comment", "dans", "des", "du", "déjà", "elle", "elles", "envie", "est", "et", "faire", "fait",
		"faut", "furent", "fut", "ils", "jamais", "je", "le", "les", "leur", "leurs", "mais", "mes", "mon", "ne", "nos",
		"notre", "nous", "ont", "ou", "où", "par", "pas", "peut", "plus", "pour", "pourquoi", "quand", "quel", "quelle",
		"quelles", "quels", "qui", "quoi", "sans", "sera", "seront", "soit", "sommes", "sont", "suis", "sur", "tous", "tout",
		"toute", "très", "une", "voici", "voilà", "vos", "votre", "vous", "à", "ça", "étaient", "était", "été", "êtes", "être":
		v.french++
	case "la", "de", "un", "en", "que", "il", "se", "tu": // shared with Spanish, Italian and others
		v.romance++
		v.words--
	case "al", "amb", "anche", "ao", "apa", "aquest", "att", "auch", "auf", "az", "bir", "bu", "che", "com", "como", "con",
		"cosa", "cu", "czy", "cómo", "da", "dan", "das", "dat", "del", "della", "dem", "den", "dengan", "der", "det", "deze",
		"di", "die", "dos", "een", "egy", "ei", "ein", "eine", "el", "els", "em", "er", "es", "esta", "este", "está", "están",
		"että", "foi", "fue", "für", "gli", "het", "hoe", "ich", "ik", "ikke", "ini", "inte", "ist", "için", "ja", "jag",
		"jak", "jeg", "jest", "las", "lo", "los", "mit", "muy", "más", "na", "nel", "nicht", "nie", "niet", "non",
		"não", "o", "och", "og", "ook", "op", "os", "para", "per", "perché", "pero", "più", "por", "på", "questo", "qué",
		"sich", "sie", "się", "som", "sono", "stato", "su", "sus", "são", "til", "um", "uma", "una", "und", "untuk", "van",
		"ve", "você", "von", "voor", "waarom", "warum", "wat", "werden", "wie", "wir", "wird", "wordt", "wurde", "yang",
		"zijn", "zu", "är", "è", "és", "în", "że", "și":
		v.other++
	default:
		v.countSpelling(word)
	}
}

func (v *votes) countSpelling(word string) {
	accented := false
	for _, r := range word {
		switch {
		case r < utf8.RuneSelf || r == content.Opaque:
		case strings.ContainsRune("éèêëàâçîïôùûœ", r):
			accented = true
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai): // written with no spaces
			v.other += 1 + utf8.RuneCountInString(word)/2
			return
		default:
			v.other++
			return
		}
	}
	switch {
	case accented:
		v.french++
	case len(word) > 4 && (strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ly") || strings.HasSuffix(word, "ing")):
		v.english++
	}
}
