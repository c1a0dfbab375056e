package prose

// gap is what stands between a token and the one before it.
type gap uint8

const (
	space      gap = iota // or the start of the block
	nothing               // "word," and "(word"
	apostrophe            // "it's" is "it" and "s"; "l'été" is "l" and "été"
	hyphen
)

// token is a word or a punctuation mark.
type token struct {
	// text is in lower case, with composed accents.
	text       string
	start, end int32
	gap        gap
	isWord     bool
	// capital is set for a word that starts with a capital letter.
	capital bool
	// form is set, once the language is known, for a word that is spelled like an auxiliary.
	form auxiliary
	// hash is what a lexicon looks it up by.
	hash uint16
}

// tokens is one block's text.
type tokens []token

// at returns the text of a token, or "" past either end.
func (t tokens) at(i int) string {
	if uint(i) >= uint(len(t)) {
		return ""
	}
	return t[i].text
}

func (t tokens) isWord(i int) bool { return uint(i) < uint(len(t)) && t[i].isWord }

func (t tokens) isNumber(i int) bool { return t.isWord(i) && t[i].text[0] <= '9' }

// joined reports whether there is a token i, and it follows the given gap.
func (t tokens) joined(i int, by gap) bool { return uint(i) < uint(len(t)) && t[i].gap == by }

// compoundEnd returns the last part of the hyphenated word that starts at i.
func (t tokens) compoundEnd(i int) int {
	const longest = 4
	for limit := i + longest; i < limit && t.joined(i+1, hyphen); {
		i++
	}
	return i
}
