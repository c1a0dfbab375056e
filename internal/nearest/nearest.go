// Package nearest finds the valid name that a mistyped one was meant to be.
package nearest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown returns the error for a name that is not among valid, with the nearest one that is.
func Unknown[S ~string](kind string, name S, valid []S) error {
	if len(valid) == 0 {
		return fmt.Errorf("unknown %s %q", kind, name)
	}
	typed := strings.ToLower(string(name))
	best, least := valid[0], -1
	for _, candidate := range valid {
		distance := levenshtein.ComputeDistance(typed, string(candidate))
		if len(typed) > 2 && strings.Contains(string(candidate), typed) {
			distance = min(distance, 2)
		}
		if least < 0 || distance < least {
			best, least = candidate, distance
		}
	}
	return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, best)
}
