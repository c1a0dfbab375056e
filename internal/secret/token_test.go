package secret

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jiro/internal/secret/sample"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func TestEveryKindHasSamples(t *testing.T) {
	if len(formats) != len(sample.Tokens) {
		t.Errorf("%d kinds, %d samples", len(formats), len(sample.Tokens))
	}
	setUp.Do(buildAnchors)
	for _, f := range formats {
		if !slices.ContainsFunc(sample.Tokens[:], func(token sample.Token) bool { return token.Kind == f.kind }) {
			t.Errorf("%s has no sample", f.kind)
		}
		for rest := f.before + f.after; strings.Contains(string(rest), "{"); {
			var r run
			if _, r, rest = rest.cut(); r.min < 1 || r.max < r.min {
				t.Errorf("%s has a run of %d to %d", f.kind, r.min, r.max)
			}
		}
	}
}

// TestTokens draws many tokens of each kind, since a judgement of randomness fails only now and then.
func TestTokens(t *testing.T) {
	surroundings := [][2]string{
		{"", ""}, {`x = "`, `";`}, {"see ", "."}, {"?a=", "&b=1"}, {"<v>", "</v>"}, {`"a\n`, `\n"`}, {"q%3D", "%26"}, {"(", ")"}, {"é ", "\r\n"},
	}
	random := seeded()
	for _, token := range sample.Tokens {
		t.Run(token.Kind, func(t *testing.T) {
			for i := range 90 {
				around := surroundings[i%len(surroundings)]
				text := around[0] + sample.Expand(token.Match, random) + around[1]
				matches := Scan("tests/example.md", []byte(text))
				if len(matches) == 0 || matches[0].Kind != token.Kind || matches[0].Doubt != "" && !strings.HasSuffix(token.Kind, " id") {
					t.Fatalf("%q: got %+v", text, matches)
				}
				if end := len(text) - len(around[1]); matches[len(matches)-1].Span.End < end {
					t.Fatalf("%q: the end is left unmasked: %+v", text, matches)
				}
				text = around[0] + sample.Expand(token.Miss, random) + around[1]
				if matches := Scan("", []byte(text)); slices.ContainsFunc(matches, func(m Match) bool { return m.Basis == ByShape }) {
					t.Fatalf("%q: got %+v", text, matches)
				}
			}
		})
	}
}

func TestTokenVerdicts(t *testing.T) {
	const none, warning, blocked = "none", "warning", "error"
	for template, want := range map[string]string{
		"ghp_{alnum:36}":                           warning,
		"GITHUB_TOKEN=ghp_{alnum:36}":              warning,
		"ghp_example{alnum:23}{crc62:30}":          blocked,
		"ghp_{alnum:30}{crc62:30}andmore":          blocked,
		"ghp_{alnum:30}{crc62:30}_suffix":          blocked,
		"gluedghp_{alnum:30}{crc62:30}":            blocked,
		"ghp_" + strings.Repeat("x", 36):           none,
		"ghp_" + digitsAndLetters:                  none,
		"glpat-{url:51}.01.1f{lower:7}":            warning,
		"AGE-SECRET-KEY-1{BASE32:58}":              warning,
		"npm_{alnum:36}":                           warning,
		"vcp_{alnum:56}":                           warning,
		"glsa_{alnum:32}_{hex:8}":                  warning,
		"cfut_{alnum:40}{hex:8}":                   blocked, // its checksum is not confirmed
		"view?r=eyJrIjoi{alnum:90}":                none,
		"sk_live_{alnum:10}test{alnum:10}":         blocked,
		"sk_live_" + "YourSecretKeyGoesRightHere":  none,
		"{url:60}_ghr_{alnum:50}-{url:60}":         none,
		"AKIA{BASE32:16}":                          warning,
		"AKIA{BASE32:9}EXAMPLE":                    none,
		"{b64:60}/AKIA{BASE32:16}+{b64:60}":        none,
		"authDomain: a, apiKey: 'AIzaSy{url:33}'":  warning,
		"https://t.example/bot{digit:9}:A{url:34}": blocked,
	} {
		text, got := sample.Expand(template, seeded()), none
		if matches := Scan("", []byte(text)); len(matches) > 0 && matches[0].Doubt == "" {
			got = blocked
		} else if len(matches) > 0 {
			got = warning
		}
		if got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}

const digitsAndLetters = "0123456789abcdefghijklmnopqrstuvwxyz"

// The samples in Vercel's and Grafana's documentation.
func TestPublishedChecksums(t *testing.T) {
	if !sumBase62.sumHolds("vca_"+"BQuu9ChDu3n6Pfh6YQnCshpoYkWDSFKogLqmBtQ0tC8NAA5rXt340sjz", 4) {
		t.Error("Vercel's checksum fails")
	}
	if !sumHex.sumHolds("glsa_"+"yscW25imSKJIuav8zF37RZmnbiDvB05G_fcaaf58a", 5) {
		t.Error("Grafana's checksum fails")
	}
}

// The valid checksums of BIP 173's own test vectors.
func TestBech32(t *testing.T) {
	if !bech32Holds("a", "2uel5l") || !bech32Holds("abcdef", "qpzry9x8gf2tvdw0s3jn54khce6mua7lmqqqxw") || bech32Holds("a", "2uel5q") {
		t.Error("the checksum disagrees with BIP 173")
	}
}
