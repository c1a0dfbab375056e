package secret

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// placeholderWords are the words with which people mark a value as one to replace.
const placeholderWords wordList = "your example sample placeholder changeme changeit change replace insert dummy fake mock " +
	"redacted removed masked hidden todo fixme tbd here xxx notreal notareal foobar test votre exemple remplacer changer changez ici"

// isPlaceholder reports whether text stands where a secret would.
func isPlaceholder(text string) bool {
	lowered := strings.ToLower(text)
	if isPatterned(text) || wordList("xxxx **** ... … •• ____ ---- #### example changeme placeholder redacted").within(lowered) {
		return true
	}
	if isRandom(text) && len(text) >= 20 && (alnum | plusSlash | equals).covers(text) {
		return false // a short word may be there by chance
	}
	first, words := "", 0
	for piece := range pieces(text) {
		word := strings.ToLower(piece)
		if words++; first == "" {
			first = word
		}
		if placeholderWords.has(word) && (wordShare(text) > 0.4 || len(word) > 4) || wordShare(piece) == 1 &&
			wordList("your dummy fake test sample my some").starts(word) && wordList("password pass secret token key pwd").ends(word) {
			return true
		}
		// "my-secret-pw" and "not-a-secret", but not "MyDog2019!"
		if words > 1 && wordList("my some not no the a mon").has(first) && vocabulary.has(word) && classesOf(text)&(digit|symbol) == 0 {
			return true
		}
	}
	return wordList("undefined required optional disabled enabled string boolean include same-origin password secret token").has(lowered)
}

// isLabel reports whether text with no spaces is for people to read: mostly in another script, with an HTML entity,
// or only words and punctuation.
func isLabel(text string) bool {
	if utf8.RuneCountInString(text)*3 <= len(text)*2 {
		return true
	}
	if _, rest, found := strings.Cut(text, "&"); found {
		if entity, _, found := strings.Cut(rest, ";"); found && len(entity) > 2 && (lower | digit).covers(strings.TrimPrefix(entity, "#")) {
			return true
		}
	}
	words := without(text, "()[],:;")
	return len(words) < len(text) && (letter | nonASCII | dash | dot | quote | plusSlash | underscore).covers(words) && wordShare(text) > 0.6
}

// isNotLiteral reports whether text tells where to get a value, or how to compute it.
func isNotLiteral(text string, bare bool) bool {
	return isTemplate(text) || isLocation(text) || isPattern(text) || bare && isExpression(text)
}

func isTemplate(text string) bool {
	for _, pair := range [...][2]string{{"${", "}"}, {"{{", "}}"}, {"$(", ")"}, {"#{", "}"}, {"%(", ")"}, {"%{", "}"}, {"<%", "%>"}, {`\(`, ")"}} {
		if _, rest, found := strings.Cut(text, pair[0]); found && (strings.Contains(rest, pair[1]) || strings.HasPrefix(text, pair[0])) {
			return true
		}
	}
	first, last := text[0], text[len(text)-1]
	for _, pair := range [...]string{"<>", "{}", "[]", "()", "%%", "@@", "__", "$$", "##"} {
		if first == pair[0] && last == pair[1] && !isScrambled(text) {
			return true
		}
	}
	// A variable, a YAML alias or tag, a query's parameter, or an option.
	if name := strings.TrimLeft(text, "$*&!:@-<{%"); len(name) < len(text) && (word | dash | dot).covers(strings.ReplaceAll(name, ":", "")) &&
		(classesOf(name)&digit == 0 && !isScrambled(name) || wordShare(name) > 0.6 && first == '$' || isVariableName(name)) {
		return true
	}
	for _, pair := range [...]string{"{}", "<>"} { // in the middle: "key-{id}"
		_, rest, _ := strings.Cut(text, pair[:1])
		if name, _, found := strings.Cut(rest, pair[1:]); found && (word | dash | dot).covers(name) && (len(name) < 2 || wordShare(name) > 0.5) {
			return true
		}
	}
	if _, name, found := strings.Cut(text, "$"); found && isVariableName(name) {
		return true
	}
	return strings.Contains(text, "%") && wordList("%s %v %d %q %w").ends(text[:min(len(text), strings.IndexByte(text, '%')+2)]) && !isScrambled(text)
}

// isScrambled reports whether text mixes the classes of character as only a password generator does.
func isScrambled(text string) bool {
	has := classesOf(text)
	return has&lower != 0 && has&upper != 0 && has&digit != 0 && has&space == 0 && wordShare(text) < 0.4
}

// isLocation reports whether text is a URL, a path, an address or a reference into a secret store.
func isLocation(text string) bool {
	lowered := strings.ToLower(text)
	if strings.Contains(text, "://") || wordList("./ ../ ~/ arn: urn: vault: env: file: ref+ ssm: secret: secrets/ projects/ classpath: "+
		"secretsmanager: keyring: @microsoft. data: $env: c:\\").starts(lowered) {
		return true
	}
	if strings.Contains(text, "/") && (word | dash | dot | plusSlash).covers(strings.TrimPrefix(text, "@")) && wordShare(text) > 0.6 &&
		(text[0] == '/' || classesOf(text)&upper == 0 || strings.Count(text, "/") > 1) {
		return true
	}
	dotAt := strings.LastIndexByte(lowered, '.')
	return dotAt > 0 && (word | dash | dot | plusSlash).covers(strings.Replace(text, "@", "", 1)) &&
		wordList("pem key crt p12 pfx jks json yaml yml txt env js ts py go html xml png svg gpg com org net io fr local").has(lowered[dotAt+1:])
}

// isPattern reports whether text is a regular expression, an escape, a date, a version or a selector.
func isPattern(text string) bool {
	if len(text) >= 10 && digit.prefix(text) == 4 && text[4] == '-' && digit.prefix(text[5:]) == 2 && text[7] == '-' {
		return true
	}
	if text[0] == '*' && text[len(text)-1] == '*' && !isScrambled(text) {
		return true
	}
	if wordList(`(?= (?: (?i a-z A-Z 0-9] \d \w \s \x \u \U \n \t .* [^ [type [name [data-`).within(text) && (!isScrambled(text) || strings.ContainsAny(text, `[\`)) {
		return true
	}
	version := strings.TrimLeft(text, "^~>=<v")
	major := digit.prefix(version)
	return major > 0 && major+1 < len(version) && version[major] == '.' && digit.has(version[major+1]) && strings.Count(version, ".") >= 2
}

// isExpression reports whether text that has no quotes is code: a call, an index or a field.
func isExpression(text string) bool {
	text = strings.TrimLeft(text, "*&!$@(+")
	head := text[:(word | dot).prefix(text)]
	rest := text[len(head):]
	if head == "" || digit.has(head[0]) || isScrambled(text) && len(head) < 12 && !strings.Contains(head, ".") {
		return head == "" && strings.ContainsAny(text[:min(1, len(text))], "[{<")
	}
	if wordList("( [ < { :: -> ?. , ;").starts(rest) {
		return !isRandom(head) || len(head) < 12
	}
	field := head[strings.LastIndexByte(head, '.')+1:]
	return rest == "" && len(field) < len(head) && digit.prefix(field) == 0 && wordShare(head) > 0.5 && digit.prefix(strings.TrimLeftFunc(field, unicode.IsLetter)) < 3
}

// isProtected reports whether text is a hash, is encrypted, or is a key that is public by design.
func isProtected(text string) bool {
	if scheme := alnum.prefix(text[1:]); text[0] == '$' && scheme > 0 && strings.Count(text, "$") >= 3 && len(text) >= 30 {
		return true // crypt(3)
	}
	const hashes wordList = "sha1- sha256- sha384- sha512- sha1: sha256: sha512: md5: h1: pbkdf2 scrypt: argon2 bcrypt scram-sha- " +
		"{sha {ssha {md5 {bcrypt {crypt {pbkdf2 $$2 $$apr1 $apr1$ $p$ " +
		"enc[ enc( enc: {cipher} {enc} {aes encrypted: $ansible_vault -----begin ls0tls1crudjti u2fsdgvkx1 aqicah age1"
	const public wordList = "pk_live_ pk_test_ pk.eyJ pk-lf- sb_publishable_ phc_ pub_ public_ public- ssh- ecdsa- AAAAB3Nza AAAAC3Nza " +
		"MIIBIjANBg MIGfMA0G MIICIjANBg MFkwEwYH MCowBQYD 0x4AAAAAA rzp_ ca-pub- sq0idp- NRJS-"
	switch {
	case hashes.starts(strings.ToLower(text)), public.starts(text):
		return true
	case strings.HasPrefix(text, "eyJ") && strings.Contains(text, "."):
		return true // a web token is judged by its claims
	case len(text) == 35 && strings.HasPrefix(text, "pub") && hex.covers(text[3:]):
		return true // Datadog's token for browsers
	case strings.HasPrefix(text, "Ag") && len(text) > 150:
		return true // a sealed secret
	default:
		return len(text) == 42 && strings.HasPrefix(text, "0x") || len(text) == 41 && text[0] == '*' // an address; MySQL's hash
	}
}
