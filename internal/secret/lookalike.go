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
	const marks wordList = "xxxx **** ... … •• ____ ---- #### example changeme placeholder redacted " +
		// What documentation copies: two UUIDs, and the samples of RFC 5849, 6749 and 6750.
		"123e4567-e89b 550e8400-e29b ad180jjd733 0685bd9184j 2yotnfzfejr tgzv3jokf0x mf_9.b5f-4 gx1fbat3bv"
	if isPatterned(text) || isCounting(text) || marks.within(lowered) {
		return true
	}
	if hasRandomRun(text) {
		return false // a word beside it is a vendor's prefix, or there by chance
	}
	for piece := range pieces(text) {
		if word := strings.ToLower(piece); placeholderWords.has(word) && (len(word) > 4 || !isScrambled(text)) {
			return true
		}
	}
	// "my-secret-pw", "MyP@ssword" and "testpassword", but not "MyDog2019!"
	spelled := spelledOut(text)
	if (lower | dash | underscore).covers(spelled) && wordList("my some not no- the a- mon- mon_ your dummy fake test sample").starts(spelled) &&
		wordList("password passwd pass pwd pw secret token key").ends(spelled) {
		return true
	}
	return isSentence(text) || wordList("undefined required optional disabled enabled string boolean include password secret token").has(lowered)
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
		if entity, _, found := strings.Cut(rest, ";"); found && len(entity) > 2 && (lower | digit).covers(strings.TrimPrefix(entity, "#")) {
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
		isIdentifier(name, first) {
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

// isIdentifier reports whether what follows a sign such as $ is a name, not the rest of a password.
func isIdentifier(name string, sign byte) bool {
	has := classesOf(name)
	switch {
	case isVariableName(name), has&digit == 0 && (has&lower == 0 || has&upper == 0):
		return true
	case has&digit == 0:
		return wordShare(name) > 0.4
	default:
		return (sign == '$' || has&upper == 0) && len(name)-len(without(name, "0123456789")) <= 2 && wordShare(name) > 0.4 && !isLeet(name)
	}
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
	if host, port, found := strings.Cut(text, ":"); found && (lower | digit | dash | dot).covers(host) && len(port) >= 2 && len(port) <= 5 && digit.covers(port) {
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
	if _, rest, found := strings.Cut(text, "["); found && wordList("0-9 a-f A-F").starts(rest) {
		return true
	}
	version := strings.TrimLeft(text, "^~>=<v")
	major := digit.prefix(version)
	return major > 0 && major+1 < len(version) && version[major] == '.' && digit.has(version[major+1]) && strings.Count(version, ".") >= 2
}

// isExpression reports whether text that has no quotes is code: a call, an index or a field.
func isExpression(text string) bool {
	text = strings.TrimLeft(text, "*&!$@(+")
	if isLeet(text) {
		return false
	}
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
	case len(text) >= 44 && text[0] == '{' && text[len(text)-1] == '}' && encoded.covers(text[1:len(text)-1]):
		return true // Maven's and Jenkins's encryption
	case strings.HasPrefix(text, "Ag") && len(text) > 150:
		return true // a sealed secret
	default:
		return len(text) == 42 && strings.HasPrefix(text, "0x") || len(text) == 41 && text[0] == '*' // an address; MySQL's hash
	}
}
