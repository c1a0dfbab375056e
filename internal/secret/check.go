package secret

import (
	"bytes"
	"encoding/base64"
	"hash/crc32"
	"math/bits"
	"strconv"
	"strings"

	"jiro/internal/source"
)

// check is what else can be told about a token, beyond its shape and without asking its provider.
type check uint8

const (
	_ check = iota // none

	// Only checksums whose algorithm is confirmed are here, as a wrong one would cost every real token its error.
	sumBase62      // the last six characters are the CRC-32 of the body, in base 62
	sumBase62Hint  // the same, but a mismatch says nothing
	sumBase62Short // the same, but a mismatch says nothing of a token longer than 40
	sumBase36      // the last seven are the CRC-32 of all before them, in base 36
	sumHex         // the last eight are the CRC-32 of all before their underscore, low byte first
	sumBech32

	awsKeyID
	onlyAnID
	googleKey
	webToken
	grafanaKey
)

const wrongChecksum = "its checksum is wrong"

func (c check) isChecksum() bool { return c >= sumBase62 && c <= sumBech32 }

// sumHolds verifies the checksum of a token whose first prefix bytes are fixed.
func (c check) sumHolds(token string, prefix int) bool {
	switch c {
	case sumBase62, sumBase62Hint, sumBase62Short:
		const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
		var sum uint64
		for _, r := range token[len(token)-6:] {
			sum = sum*62 + uint64(strings.IndexRune(digits, r))
		}
		return sum == crc(token[prefix:len(token)-6])
	case sumBase36:
		sum, err := strconv.ParseUint(token[len(token)-7:], 36, 64)
		return err == nil && sum == crc(token[:len(token)-7])
	case sumHex:
		sum, err := strconv.ParseUint(token[len(token)-8:], 16, 32)
		return err == nil && uint64(bits.ReverseBytes32(uint32(sum))) == crc(token[:len(token)-9])
	default:
		return bech32Holds(strings.ToLower(token[:prefix-1]), strings.ToLower(token[prefix:]))
	}
}

func crc(text string) uint64 { return uint64(crc32.ChecksumIEEE([]byte(text))) }

// bech32Holds verifies a checksum as BIP 173 defines it.
func bech32Holds(label, data string) bool {
	sum := uint32(1)
	add := func(value byte) {
		top := sum >> 25
		sum = sum&0x1ffffff<<5 ^ uint32(value)
		for i, generator := range [...]uint32{0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3} {
			sum ^= top >> i & 1 * generator
		}
	}
	for i := range len(label) {
		add(label[i] >> 5)
	}
	add(0)
	for i := range len(label) {
		add(label[i] & 31)
	}
	for _, r := range data {
		add(byte(strings.IndexRune("qpzry9x8gf2tvdw0s3jn54khce6mua7l", r)))
	}
	return sum == 1
}

// refine applies a check to a token that has no valid checksum, and reports whether it is still a secret.
func (s *scanner) refine(c check, match *Match) bool {
	token := string(match.Span.Of(s.text))
	switch c {
	case sumBase62, sumBase36, sumHex, sumBech32:
		match.Doubt = wrongChecksum
	case sumBase62Short:
		if len(token) == 40 {
			match.Doubt = wrongChecksum
		}
	case awsKeyID:
		if strings.Contains(token, "EXAMPLE") {
			return false
		}
		if !s.readAWSSecret(match.Span) {
			match.Doubt = "it is of no use without its secret"
		}
	case onlyAnID:
		match.Doubt = "it is of no use without its secret"
	case googleKey:
		if s.near(match.Span, 400, "authdomain auth_domain firebaseapp.com firebaseconfig firebaseoptions firebase_api_key "+
			"messagingsenderid current_key gcm_sender_id maps/api/js maps/embed") || bytes.Contains(s.lead(match.Span.Start, maxName), []byte("PUBLIC_")) {
			match.Doubt = "one for Firebase or a web map is public by design"
		}
	case webToken:
		return refineWebToken(token, match)
	case grafanaKey: // a link to a public Power BI report starts alike
		return !s.has(match.Span.Start-len("?r="), "?r=")
	default:
	}
	return true
}

// readAWSSecret finds the secret key that goes with a key id. It has no prefix, but stands close by.
func (s *scanner) readAWSSecret(id source.Span) bool {
	const length, reach = 40, 300
	for i := max(0, id.Start-reach); i < min(len(s.text), id.End+reach); i++ {
		if s.at(i-1) == '\\' {
			continue
		}
		end := s.skip(i, base64Std, 2*reach)
		if end-i == length && s.startsWord(i) && !base64URL.has(s.at(end)) && s.at(end) != '=' {
			if value := string(s.text[i:end]); !hex.covers(value) && isRandom(value) && !isPlaceholder(value) {
				s.matches = append(s.matches, Match{Span: source.Span{Start: i, End: end}, Kind: "AWS secret access key", Basis: ByShape})
				return true
			}
		}
		i = end
	}
	return false
}

// refineWebToken reads the claims of a JSON Web Token.
func refineWebToken(token string, match *Match) bool {
	parts := strings.Split(token, ".")
	payload, err := base64.RawURLEncoding.DecodeString(parts[1])
	if err != nil || isFiller(parts[2]) {
		return false
	}
	claims := strings.Join(strings.Fields(string(payload)), "")
	switch {
	case wordList(`"role":"anon" "iss":"supabase-demo" "sub":"1234567890" "iss":"joe" "name":"JohnDoe"`).within(claims):
		return false // public by design, or the samples of Supabase, jwt.io and RFC 7519
	case strings.Contains(claims, `"role":"service_role"`):
		match.Kind = "Supabase service key"
	case len(claims) < 40 && !wordList(`"sub" "iss" "exp" "iat" "aud" "jti" "role" "scope" id" "user "name" "email" "admin"`).within(claims):
		match.Doubt = "its claims name nobody"
	}
	return true
}
