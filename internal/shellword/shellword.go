// Package shellword keeps text that jiro writes into a shell script from being read as code.
package shellword

import "strings"

// Quote returns text as one word of sh, whatever it holds.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
