package secret

import (
	"slices"
	"strings"
)

// nameAnchors are the parts of names that may announce a secret.
const nameAnchors = "pass|pwd|_pw|pw |pw=|pw:|pw\"|secr|bearer|token|key|auth|creden|creds|pepper|psk|_seed|_pat|mdp|senha|contrase|jeton|_cle|cle_|cleapi"

// role is what a name says of its value.
type role uint8

const (
	noRole       role = iota
	vagueRole         // "key", "auth": a secret or not, so only a long random value counts
	tokenRole         // "api_key", "token": made by a machine
	secretRole        // "secret", "signing_key": made by a machine or by a person
	passwordRole      // "password": often made by a person
)

func (r role) kind() string {
	switch r {
	case passwordRole:
		return "password"
	case secretRole:
		return "secret value"
	default:
		return "key or token"
	}
}

const (
	passwordEndings wordList = "password passwords passwd passphrase passcode passwort pwd motdepasse mdp senha contrase " +
		"requirepass storepass keypass dbpass sshpass bindpw rootpw userpass masterauth"
	secretEndings wordList = "secret secrets secretkey pepper psk credential credentials creds masterkey"
	tokenEndings  wordList = "token tokens apikey apikeys accesskey privatekey privkey authkey appkey licensekey jeton authorization bearer"

	// secretKeys and tokenKeys are the words that make a key secret, by standing before "key".
	secretKeys wordList = "secret signing sign encryption encrypt crypt crypto cipher master jwt hmac aes session cookie shared preshared"
	tokenKeys  wordList = "api access private priv auth app application admin account service server license licence subscription " +
		"consumer client deploy write webhook integration role function functions security root ingest sdk developer"

	// harmless are the words, anywhere in a name, that say that its value is no secret.
	harmless wordList = "publishable anon site sitekey pub pubkey hashed encrypted sealed masked redacted invalid wrong bad " +
		"fake dummy mock example sample placeholder csrf xsrf csrfmiddlewaretoken authenticity verification idempotency " +
		"cancel cancellation continuation pagination cursor page next prev sync resume max min lex lexer design " +
		"ciphertext checksum etag label msg err error hint tooltip forgot forgotten invalide docsearch search"
	// plainKeys are the words that make a key no secret, by standing before "key".
	plainKeys wordList = "cache primary foreign sort partition row object s3 map hash lookup index unique storage translation i18n " +
		"project issue routing group dedup dedupe gpg pgp host ssh kms item query column field meta lock state message node " +
		"config record entity flag feature content file asset build hot short shortcut data recaptcha captcha hcaptcha turnstile " +
		"verify verifying author user customer parent document doc post thread event shard minisign"
	// plainTokens are the words that make a token a handle on some piece of work, by standing before "token".
	plainTokens wordList = "request lock change update import export action task unit job operation transaction correlation trace " +
		"tracking share device push cache version concurrency client grant identity"
	// sameThing are the words that may follow "password" without making it a name for something else.
	sameThing wordList = "value val str string text plain plaintext raw bytes hex b base prod production live staging stage dev " +
		"development local test new old primary secondary backup current default admin root db v bdd confirmation data api " +
		"smtp imap mail ftp sftp ssh ldap sql mysql postgres pg redis mongo database wifi vpn"
	// otherThing are the words that, after "password" or "token", name a fact about it.
	otherThing wordList = "id ids uid uuid guid sid name names url uri endpoint path file filename dir hash sha md digest checksum " +
		"fingerprint thumbprint salt type kind arn ref reference version prefix suffix header field param pattern regex regexp " +
		"format length len size count expiry expires at ttl address addr contract mint chars charset alphabet characters user " +
		"username identifier alias selector class icon title description policy algorithm alg nonce iv tag code signature " +
		"pair store ring vault location template etag sum cert certificate domain host email provider method enc state time date used " +
		"by owner audience commit revision rev program verifier yaml yml js ts css html"
)

// roleOf reads a name such as DB_PASSWORD, apiKey or spring.datasource.password.
func roleOf(name string) role {
	var store [12]string
	words := store[:0]
	for piece := range pieces(name) {
		if !digit.has(piece[0]) {
			words = append(words, strings.ToLower(piece))
		}
	}
	for i := range slices.Backward(words) {
		r := roleAt(words, i)
		if r == noRole {
			continue
		}
		if slices.ContainsFunc(words, harmless.has) && !isSecretDespite(words, i) ||
			slices.ContainsFunc(words[i+1:], otherThing.has) || isPublic(words, r) {
			return noRole
		}
		if slices.ContainsFunc(words[i+1:], func(word string) bool { return !sameThing.has(word) }) {
			// TOKEN_GITHUB is a token, and token_bucket is not: the value must tell.
			if r == vagueRole {
				return noRole
			}
			return vagueRole
		}
		return r
	}
	return noRole
}

// isSecretDespite reports whether a harmless word only says whose secret it is, as in SITE_ADMIN_PASSWORD or SEARCH_ADMIN_KEY.
func isSecretDespite(words []string, i int) bool {
	const owners wordList = "site page next sync search design pub csrf xsrf verification cursor max"
	if slices.ContainsFunc(words, func(word string) bool { return harmless.has(word) && !owners.has(word) }) {
		return false
	}
	return roleAt(words, i) >= secretRole || i > 0 && wordList("admin master write access auth api").has(words[i-1])
}

// isPublic reports whether a name says that its value is sent to every browser.
func isPublic(words []string, r role) bool {
	if r >= secretRole {
		return false
	}
	return slices.ContainsFunc(words, wordList("public firebase pusher").has) ||
		slices.Contains(words, "algolia") && slices.Contains(words, "search") && !slices.Contains(words, "admin")
}

// roleAt returns the role that one of a name's words gives it.
func roleAt(words []string, i int) role {
	before := ""
	if i > 0 {
		before = words[i-1]
	}
	switch word := words[i]; {
	case word == "pwd" && len(words) == 1, word == "oldpwd":
		return secretRole // or the working directory, which the value will show
	case passwordEndings.ends(word), word == "passe" && (before == "de" || before == ""):
		return passwordRole
	case word == "pass" || word == "pw":
		if wordList("boarding render first second single multi by shadow low high must should compiler").has(before) {
			return noRole
		}
		return passwordRole
	case word == "credentials" && (before == "with" || before == "allow"):
		return noRole
	case secretEndings.ends(word):
		return secretRole
	case word == "token" && plainTokens.has(before):
		return vagueRole
	case tokenEndings.ends(word), word == "pat" && before != "":
		return tokenRole
	case word == "seed" && wordList("totp otp mfa wallet").has(before):
		return secretRole
	case word == "auth", word == "signingkey": // git gives the second a key's id
		return vagueRole
	case word != "key" && word != "keys" && word != "cle":
		return noRole
	case secretKeys.has(before):
		return secretRole
	case tokenKeys.has(before), word == "cle" && len(words) > 1:
		return tokenRole
	case plainKeys.has(before):
		return noRole
	default:
		return vagueRole
	}
}
