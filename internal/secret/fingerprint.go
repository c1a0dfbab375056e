package secret

import (
	"crypto/sha256"
	"fmt"
)

const (
	fingerprintSalt = "jiro secret fingerprint 1"
	guessableRounds = 2000
)

// Fingerprint names a secret's value, the same in every file, commit and repository.
//
// The fingerprint of a value that could be guessed goes through a slow hash, of which only 20 bits are kept. No hash that
// is quick enough for thousands of findings would stop a search alone. But one wrong guess in a million fits those bits
// too, so a search ends with a heap of candidates, and no way to tell which is right.
func Fingerprint(value string) string {
	setUp.Do(buildAnchors)
	if isGuessable(value) {
		sum := saltedSum(value)
		for range guessableRounds {
			sum = sha256.Sum256(sum[:])
		}
		value = string([]byte{sum[0], sum[1], sum[2] & 0xF0})
	}
	sum := saltedSum(value)
	return fmt.Sprintf("%x", sum[:8])
}

// isGuessable reports whether a person may have chosen the value, which base64 does not change.
// It stays simple, and apart from the scanner's judgement of values, since a change here changes users' fingerprints.
func isGuessable(value string) bool {
	if decoded, isText := decodeText(value); isText {
		value = decoded
	}
	return len(value) < 30 || len(value) < 64 && countChanges(value) < 12
}

func saltedSum(value string) [sha256.Size]byte {
	return sha256.Sum256([]byte(fingerprintSalt + value))
}
