package secret

import (
	"strings"
	"unicode/utf8"
)

// placeholderWords are the words with which people mark a value as one to replace.
const placeholderWords wordList = "your example sample placeholder changeme changeit change replace insert dummy fake mock " +
	"insecure unsafe redacted removed masked hidden todo fixme tbd here xxx notreal notareal foobar test votre exemple remplacer changer changez ici " +
	"foo lorem"

// knownSamples holds, in lower case, a part of each value that is copied from well-known documentation.
const knownSamples wordList = "123e4567-e89b 550e8400-e29b jbswy3dpehpk3pxp " + // two UUIDs and a TOTP secret
	"ad180jjd733 0685bd9184j 2yotnfzfejr tgzv3jokf0x mf_9.b5f-4 gx1fbat3bv " + // RFC 5849, 6749 and 6750
	"4ec39hqlyjwd bqokikjovbii 26phem9ahjzv " + // Stripe
	"16c7e42f292c6912 aizasydagmwka4js 6leixactaaaaa aahdqtcvch1vgw " + // GitHub, Google, reCAPTCHA and Telegram
	"bquu9chdu3n6 yscw25imskji eby8vdm02xno c2y6ydjf5/r+" // Vercel, Grafana and Azure's two emulators

// isPlaceholder reports whether text stands where a secret would.
func isPlaceholder(text string) bool {
	lowered := strings.ToLower(text)
	const marks wordList = "xxxx **** ... … •• ____ ---- #### example changeme placeholder redacted"
	if isPatterned(text) || isCounting(text) || marks.within(lowered) || knownSamples.within(lowered) || strings.HasPrefix(spelledOut(text), "changeme") {
		return true
	}
	if hasRandomRun(text) || len(text) >= 32 && isScrambled(text) {
		return false // a word beside it is a vendor's prefix, or there by chance
	}
	if hasPlaceholderWord(text) {
		return true
	}
	// "my-secret-pw", "MyP@ssword" and "testpassword", but not "MyDog2019!"
	spelled := spelledOut(text)
	if strings.ContainsAny(text, "345") { // more effort than a sample gets: "MyS3cur3P@ss"
		spelled = lowered
	}
	if (lower | dash | underscore).covers(spelled) && wordList("my some not no- the a- mon- mon_ your dummy fake test sample").starts(spelled) &&
		wordList("password passwd pass pwd pw secret token key").ends(spelled) {
		return true
	}
	return isSentence(text) || isOnlyVocabulary(text) || wordList("undefined required optional disabled enabled string boolean include password secret token").has(lowered)
}

func hasPlaceholderWord(text string) bool {
	// People put everyday words in real passwords too: "Hidden#Valley42".
	const everyday wordList = "here hidden masked removed mock ici"
	chosen := meetsPolicy(text) && !mentionsSecrets(text)
	for piece := range pieces(text) {
		word := strings.ToLower(piece)
		if chosen && everyday.has(word) {
			continue
		}
		if placeholderWords.has(word) && (len(word) > 4 || !isScrambled(text)) || wordList("replace your dummy sample change insert").starts(word) {
			return true
		}
	}
	return false
}

// isOnlyVocabulary reports whether text says what it is and no more: "secret_key_123".
func isOnlyVocabulary(text string) bool {
	words := 0
	for piece := range pieces(text) {
		if vocabulary.has(strings.ToLower(piece)) {
			words++
		} else if !strings.HasPrefix(counting, piece) && !wordList("my some abc sk proj").has(strings.ToLower(piece)) {
			return false
		}
	}
	return words > 1 && (word | dash).covers(text)
}

// isSentence reports whether text is an instruction with dashes for spaces: "at-least-32-characters-long".
func isSentence(text string) bool {
	if !(word | dash).covers(text) || classesOf(text)&lower != 0 && classesOf(text)&upper != 0 || wordShare(text) < 0.5 {
		return false
	}
	for part := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r == '-' || r == '_' }) {
		if len(part) < len(text) && (glueWords.has(part) || wordList("a at in to of is be or on de du un le la").has(part)) {
			return true
		}
	}
	return false
}

// isLabel reports whether text with no spaces is for people to read: mostly in another script, with an HTML entity,
// or only words and punctuation.
func isLabel(text string) bool {
	if utf8.RuneCountInString(text)*3 <= len(text)*2 {
		return true
	}
	if _, rest, found := strings.Cut(text, "&"); found {
		if entity, _, found := strings.Cut(rest, ";"); found && len(entity) > 1 && (lower.covers(entity) || entity[0] == '#' && alnum.covers(entity[1:])) {
			return true
		}
	}
	if classesOf(text)&upper == 0 && strings.ContainsAny(text, "|,(") && (word | dash | dot).covers(without(text, "|,():=/")) &&
		(wordShare(text) > 0.5 || strings.HasSuffix(text, ")") || classesOf(text)&digit == 0) {
		return true // a list of settings: "required|min:8"
	}
	words := without(text, "()[],:;")
	return len(words) < len(text) && (letter | nonASCII | dash | dot | quote | plusSlash | underscore).covers(words) && wordShare(text) > 0.6
}

// isProtected reports whether text is a hash, is encrypted, or is a key that is public by design.
func isProtected(text string) bool {
	if scheme := alnum.prefix(text[1:]); text[0] == '$' && scheme > 0 && strings.Count(text, "$") >= 3 && len(text) >= 30 {
		return true // crypt(3)
	}
	const hashes wordList = "sha1- sha256- sha384- sha512- sha1: sha256: sha512: md5: h1: pbkdf2 scrypt: argon2 bcrypt scram-sha- " +
		"{sha {ssha {md5 {bcrypt {crypt {pbkdf2 $$2 $$apr1 $apr1$ $p$ $s$d $h$9 aqaaaaeaac aqaaaaiaay " +
		"enc[ enc( enc: {cipher} {enc} {aes aes: aes256: aes-256 eyjpdii6 kms: encrypted: $ansible_vault -----begin ls0tls1crudjti u2fsdgvkx1 gaaaaa aqicah aqecah age1"
	const public wordList = "pk_live_ pk_test_ pk.eyJ pk-lf- sb_publishable_ phc_ pub_ public_ public- ssh- ecdsa- AAAAB3Nza AAAAC3Nza " +
		"MIIBIjANBg MIGfMA0G MIICIjANBg MFkwEwYH MCowBQYD 0x4AAAAAA rzp_ ca-pub- sq0idp- NRJS-"
	switch {
	case hashes.starts(strings.ToLower(text)), public.starts(text):
		return true
	case len(text) >= 32 && strings.Contains(text, ":") && wordList("crypt cipher sealed").within(strings.ToLower(text[:strings.IndexByte(text, ':')])):
		return true // a tag that says so
	case strings.HasPrefix(text, "eyJ") && strings.Contains(text, "."):
		return true // a web token is judged by its claims
	case len(text) == 35 && strings.HasPrefix(text, "md5") && hex.covers(text[3:]):
		return true // PostgreSQL's hash
	case len(text) == 56 && wordList("RWQ RWR RWS RWT").starts(text):
		return true // a public key of minisign or signify
	case len(text) == 87 && text[0] == 'B' && base64URL.covers(text):
		return true // a public P-256 key, as for web push
	case len(text) > 100 && strings.HasPrefix(text, "CiQA"):
		return true // encrypted by Google Cloud KMS
	case len(text) == 35 && strings.HasPrefix(text, "pub") && hex.covers(text[3:]):
		return true // Datadog's token for browsers
	case len(text) >= 44 && text[0] == '{' && text[len(text)-1] == '}' && encoded.covers(text[1:len(text)-1]):
		return true // Maven's and Jenkins's encryption
	case len(text) >= 44 && upper.prefix(text) >= 2 && strings.IndexAny(text, "[(") == upper.prefix(text) && strings.IndexAny(text, "])") == len(text)-1:
		return true // a tool's tag around what it encrypted
	case strings.HasPrefix(text, "Ag") && len(text) > 150:
		return true // a sealed secret
	default:
		return len(text) == 42 && strings.HasPrefix(text, "0x") || len(text) == 41 && text[0] == '*' // an address; MySQL's hash
	}
}
