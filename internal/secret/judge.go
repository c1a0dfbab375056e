package secret

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"jiro/internal/source"
)

const minPassword = 6

// confidence is how sure it is that a value is a secret.
type confidence uint8

const (
	unlikely confidence = iota
	possible
	likely
)

// judge reports a value if it looks like the secret that its name or place announces.
func (s *scanner) judge(v value, r role, kind string, basis Basis) {
	text := string(v.Of(s.text))
	if inner, found := defaultOf(text); found {
		v.Span = source.Span{Start: v.Start + inner.Start, End: v.Start + inner.End}
		text = text[inner.Start:inner.End]
	}
	if generated, found := strings.CutPrefix(text, "django-insecure-"); found && len(generated) == 50 && !isPatterned(generated) {
		s.matches = append(s.matches, Match{Span: v.Span, Kind: kind, Doubt: "Django made it for development", Basis: basis})
		return
	}
	if encoded, found := strings.CutPrefix(text, "base64:"); found {
		text, v.bare = encoded, false
	}
	if decoded, isText := decodeText(text); isText && len(text) >= 8 && len(text)%4 == 0 && wordShare(text) < 0.7 {
		if s.readDecoded(v.Span, decoded) {
			return
		}
		text, v.bare, v.unsure = decoded, false, false
		if _, password, isPair := strings.Cut(text, ":"); isPair && !strings.ContainsAny(text, " {/") {
			text, r = password, passwordRole
		}
	}
	if sure, doubt := s.weigh(text, v, r); sure != unlikely {
		s.matches = append(s.matches, Match{Span: v.Span, Kind: kind, Doubt: doubt, Basis: basis})
	}
}

// defaultOf finds the default in ${NAME:-default} or ${name:default}.
func defaultOf(text string) (source.Span, bool) {
	colon := strings.IndexByte(text, ':')
	if !strings.HasPrefix(text, "${") || !strings.HasSuffix(text, "}") || colon < 0 {
		return source.Span{}, false
	}
	name, rest := text[2:colon], text[colon+1:]
	if !(upper | digit | underscore).covers(name) || rest[0] == '?' || rest[0] == '+' {
		return source.Span{}, false
	}
	return source.Span{Start: colon + 1 + min(1, (dash|equals).prefix(rest)), End: len(text) - 1}, true
}

// weigh judges a value's text, and says why if it is in doubt.
func (s *scanner) weigh(text string, v value, r role) (confidence, string) {
	if len(text) < minPassword || !utf8.ValidString(text) || isNotLiteral(text, v.bare) || isProtected(text) || isPlaceholder(text) {
		return unlikely, ""
	}
	file := s.traits()
	if sure := weighMachineMade(text, r); sure != unlikely {
		switch {
		case !v.certain && isUUID(text) && s.near(v.Span, 24, "credentials"):
			return possible, "it may be only an id"
		case v.unsure && len(text) < 16:
			return unlikely, ""
		case file.lock && hex.covers(text):
			return unlikely, "" // a package's checksum
		case r == vagueRole && (file.test || s.is(code) && hex.covers(text) || len(text) == 40 && (digit|upperHex).covers(text)):
			return unlikely, "" // test vectors, digests and PGP fingerprints
		case file.test && !looksIssued(text, r):
			return possible, "it is in a test"
		case r == tokenRole && s.near(v.Span, 160, publicSettings):
			return possible, "it seems to be one for browsers, which is public by design"
		case sure == possible:
			return possible, "it may be only an id"
		}
		return likely, ""
	}
	if r < tokenRole || v.unsure {
		return unlikely, ""
	}
	sure := weighHumanMade(text, r, v.certain)
	switch {
	case sure == unlikely, sure == possible && (file.illustrative || file.labels):
		return unlikely, ""
	case sure == possible && !v.certain && !s.is(settings) && (r != passwordRole || classesOf(text)&digit == 0):
		return unlikely, ""
	case file.labels, file.test && len(text) < 16, file.illustrative && (len(text) < 12 || !isScrambled(text) || isLeet(text)):
		return possible, "it is in a test, a sample or documentation"
	case sure == possible:
		return possible, "it may be only a default or a word"
	}
	return likely, ""
}

// looksIssued tells, in a test, a credential that was pasted in from a vector that was computed for the test.
func looksIssued(text string, r role) bool {
	return r == tokenRole && len(text) >= 20 && len(text) <= 128 && (len(text) <= 40 || !hex.covers(text))
}

// weighMachineMade judges a value as a key that was drawn by lot.
func weighMachineMade(text string, r role) confidence {
	if !(encoded | dot | tilde).covers(without(text, "%:|")) {
		return unlikely
	}
	// A vendor's prefix, as in "acme_live_…", is in words.
	body := text
	for len(body) > 16 {
		n := letter.prefix(body)
		if n == 0 || n == len(body) || !(underscore | dash | dot).has(body[n]) || !lower.covers(body[:n]) && !upper.covers(body[:n]) {
			break
		}
		body = body[n+1:]
	}
	// With no digits and one case, a short text can't be told from abbreviations.
	if has := classesOf(body); len(body) < 12 || !isRandom(body) || has&digit == 0 && (has&upper == 0 || has&lower == 0) && len(body) < 20 {
		return unlikely
	}
	switch {
	case r == vagueRole && (len(body) < 24 || isUUID(text)):
		return unlikely
	case r == vagueRole, r == tokenRole && len(body) < 16:
		return possible
	default:
		return likely
	}
}

func isUUID(text string) bool {
	return len(text) == 36 && strings.Count(text, "-") == 4 && (hex | dash).covers(text)
}

// weighHumanMade judges a value as a password that a person chose, or that a generator made with symbols.
func weighHumanMade(text string, r role, certain bool) confidence {
	has := classesOf(text)
	if has&space != 0 || strings.ContainsFunc(text, unicode.IsSpace) {
		return weighPhrase(text, r)
	}
	if has == digit && r == passwordRole && len(text) >= 8 {
		return possible
	}
	if has&letter == 0 || len(text) > 128 || isLabel(text) {
		return unlikely
	}
	// A label may end in punctuation, and a name has dashes and dots. A password has other symbols, or digits.
	inner := classesOf(strings.TrimRight(text, "!?:.*…"))
	mixed := inner&(digit|symbol|equals|tilde) != 0
	if r == tokenRole {
		if mixed && len(text) >= 16 && isScrambled(text) && strings.Count(text, ".") < 3 {
			return likely
		}
		if mixed && len(text) >= 12 && has&digit != 0 && !isName(text) && !isExpression(text) {
			return possible
		}
		return unlikely
	}
	if isName(text) {
		return unlikely
	}
	parts := 0
	for range pieces(text) {
		parts++
	}
	slug := (lower | digit).covers(without(text, "-_.:/")) && !alnum.covers(text)
	switch {
	case isDefaultPassword(text):
		return possible
	case r == secretRole && slug && !certain && parts < 4 && !isLeet(text): // the name of a secret, such as "tls-2024"
		return unlikely
	case r == secretRole && slug && !certain && len(text) < 20 && !isLeet(text): // "chacha20-poly1305"
		return possible
	case r == secretRole && slug && !certain && mentionsSecrets(text) && !isLeet(text): // "shop-tls-7b6fi"
		return possible
	case r == secretRole && has&symbol == 0 && parts >= 4 && mentionsSecrets(text) && !isLeet(text): // "Ed25519VerificationKey2020"
		return possible
	case slug && !certain && !isLeet(text) && len(text)-len(without(text, "0123456789")) < 3 && mentionsSecrets(text): // "btn-toggle-pw2"
		return possible
	case mixed && has&digit == 0 && (has&upper == 0 || has&lower == 0) && wordShare(text) > 0.8 && !certain: // words and signs: some syntax
		return possible
	case mixed && (len(text) >= 8 || certain || r == passwordRole && has&digit != 0 && len(text) >= 7):
		return likely
	case mixed:
		return possible
	case r == passwordRole && parts >= 2 && len(text) >= 10 && letter.covers(text[:len(text)-1]) && text[len(text)-1] == '!' && isPassphrase(text):
		return likely // "BlueHarbor!"
	case has&nonASCII != 0:
		return unlikely
	case r == passwordRole && len(text) >= 10 && parts >= 3 && has&upper != 0 && has&lower != 0 && wordShare(text) < 0.3:
		return likely
	case parts >= 4 && len(text) >= 20 && isPassphrase(text), certain && (len(text) >= 10 || parts > 1):
		return likely
	case certain, r == passwordRole && (lower.covers(text) && len(text) >= 8 || parts >= 3 && isPassphrase(text)):
		return possible
	default:
		return unlikely
	}
}

// weighPhrase judges a value with spaces, which is nearly always a label or a message.
func weighPhrase(text string, r role) confidence {
	if packed := without(text, " "); len(text) >= 48 && len(text)-len(packed) <= 4 && classesOf(text)&nonASCII == 0 && isScrambled(packed) &&
		countChanges(packed) >= 8 && !encoded.covers(packed[len(packed)-32:]) {
		return likely // drawn from all of ASCII, as WordPress's keys are
	}
	if r == passwordRole && (lower | blank).covers(text) && strings.Count(text, " ") >= 3 && len(text) >= 20 && isPassphrase(text) {
		return possible
	}
	return unlikely
}

// isPassphrase reports whether text is words drawn by lot, which has none of the small words that sentences and names need.
func isPassphrase(text string) bool {
	for piece := range pieces(text) {
		if word := strings.ToLower(piece); len(word) < 3 || glueWords.has(word) || vocabulary.has(word) {
			return false
		}
	}
	return true
}

func mentionsSecrets(text string) bool {
	for piece := range pieces(text) {
		if vocabulary.has(strings.ToLower(piece)) {
			return true
		}
	}
	return false
}

// isName reports whether text is an identifier on the subject of secrets, such as DB_PASSWORD_V2 or auth.password.label.
func isName(text string) bool {
	if !(word | dash | dot).covers(without(strings.TrimPrefix(text, "#"), ":/")) {
		return false
	}
	if isVariableName(text) && (wordShare(text) > 0.5 || mentionsSecrets(text)) {
		return true
	}
	onSubject, words := 0, 0
	for piece := range pieces(text) {
		if digit.has(piece[0]) {
			// A name holds a size or a version. Capitals and a number are how people meet a policy: "MySecretPass99".
			isVersion := len(piece) == 1 || len(piece) == 2 && classesOf(text)&upper == 0
			if !isVersion && !wordList("16 32 58 64 128 192 256 384 512 768 1024 2048 4096 25519").has(piece) {
				return false
			}
			continue
		}
		words++
		if vocabulary.has(strings.ToLower(piece)) {
			onSubject++
		}
	}
	return onSubject > 0 && words > 1 && wordShare(text) > 0.6 || onSubject > 1 && 2*onSubject >= words
}

// meetsPolicy reports whether text was chosen to meet a password policy, which only real systems have.
func meetsPolicy(text string) bool {
	has := classesOf(text)
	return len(text) >= 10 && has&upper != 0 && has&digit != 0 && has&symbol != 0
}

// isDefaultPassword reports whether text is what people type where the password does not matter: "admin123", "P@ssw0rd".
func isDefaultPassword(text string) bool {
	if meetsPolicy(text) {
		return false
	}
	stem := strings.TrimRight(text, "1234567890!")
	if suffix := strings.TrimRight(text[len(stem):], "!"); !strings.HasPrefix(counting, suffix) && text != "hunter2" {
		return false
	}
	return defaultStems.has(spelledOut(stem))
}

const (
	// publicSettings stand beside the keys of search boxes and analytics, which every visitor's browser is sent.
	publicSettings wordList = "indexname docsearch data-cf-beacon mixpanel datadogrum"

	glueWords wordList = "the and for not with your you this that are must should enter please from has have been will can new old " +
		"les des une pour pas votre vos est doit avec dans mot passe der die das und ist ein ihr los las una por con que het een"
	vocabulary wordList = "password passwords passwd passphrase pwd pw pass secret secrets token tokens key keys credential credentials creds " +
		"auth api user username login reset confirm current field input label required error invalid hash config env var name " +
		"value string type form change forgot tls ssl cert sha aes hmac utf base oauth bcrypt argon pbkdf scram vault store manager " +
		"passwort kennwort passe senha wachtwoord"
	defaultStems wordList = "password passwd pass secret admin root user guest postgres mysql redis mongo rabbitmq minio minioadmin " +
		"default local localhost dev develop development test testing demo qwerty azerty abc letmein hunter motdepasse supersecret " +
		"topsecret mysecret secretpassword rootpassword rootpass adminpassword adminpass dbpassword dbpass devpassword userpass elastic"
)
