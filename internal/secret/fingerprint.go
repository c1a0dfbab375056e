package secret

import (
	"crypto/sha256"
	"fmt"
)

const (
	fingerprintSalt = "jiro secret fingerprint 1"
	guessableRounds = 2000
	// unguessable is the length from which a random value is beyond any search.
	unguessable = 20
)

// Fingerprint names a secret's value, the same in every file, commit and repository.
//
// The fingerprint of a value that could be guessed goes through a slow hash, of which only 20 bits are kept. No hash that
// is quick enough for thousands of findings would stop a search alone. But one wrong guess in a million fits those bits
// too, so a search ends with a heap of candidates, and no way to tell which is right.
func Fingerprint(value string) string {
	setUp.Do(buildAnchors)
	if len(value) < unguessable || len(value) < 3*unguessable && wordShare(value) > 0.5 {
		sum := saltedSum(value)
		for range guessableRounds {
			sum = sha256.Sum256(sum[:])
		}
		value = string([]byte{sum[0], sum[1], sum[2] & 0xF0})
	}
	sum := saltedSum(value)
	return fmt.Sprintf("%x", sum[:8])
}

func saltedSum(value string) [sha256.Size]byte {
	return sha256.Sum256([]byte(fingerprintSalt + value))
}
