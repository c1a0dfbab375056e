package secret

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jiro/internal/secret/sample"
)

func TestRedact(t *testing.T) {
	const chosen = "Falcon-2031!"
	for template, want := range map[string]string{
		"cmd/jiro/main.go":                                "cmd/jiro/main.go",
		"keys/ghp_{alnum:30}{crc62:30}.txt":               "keys/ghp_********.txt",
		"fatal: https://ci:{alnum:12}@git.acme.io/":       "fatal: https://ci:********@git.acme.io/",
		"a PASSWORD=Falcon{digit:3}! b":                   "a PASSWORD=******** b",
		"password='" + chosen + "'; go('" + chosen + "')": "password='********'; go('********')",
		"PASSWORD={alnum:12}7-AKIA{BASE32:16}-q7Z":        "PASSWORD=********AKIA****************",
		"PASSWORD=Falcon{digit:3}\"q7Z":                   "PASSWORD=********",
		"{digit:10}:AA{url:33}":                           "********",
	} {
		if got := Redact(sample.Expand(template, seeded())); got != want {
			t.Errorf("%s: got %q, want %q", template, got, want)
		}
	}
}

func TestFingerprint(t *testing.T) {
	// Users keep fingerprints in their config, so they must never change.
	for value, want := range map[string]string{"hunter2": "8942030f58270528", strings.Repeat("q7Z", 10): "cf8196ae7a9417e1"} {
		if got := Fingerprint(value); got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
		if plain := fmt.Sprintf("%x", sha256.Sum256([]byte(value))); strings.Contains(plain, Fingerprint(value)) {
			t.Errorf("%s: the fingerprint is a plain hash", value)
		}
	}
	for _, value := range []string{"hunter2", "correct-horse-battery-staple", "P@ssw0rd!P@ssw0rd!2024", "C0rr3ctH0rs3B4tt3rySt4pl3", "YWRtaW46aHVudGVyMjAyNA=="} {
		if !isGuessable(value) {
			t.Errorf("%s gets the quick hash", value)
		}
	}
	random, seen := seeded(), map[string]bool{}
	for range 5000 {
		seen[Fingerprint(sample.Expand("ghp_{alnum:36}", random))] = true
	}
	if len(seen) != 5000 {
		t.Errorf("5000 tokens have %d fingerprints", len(seen))
	}
}

// FuzzScan holds Scan to its contract on any text, read as each sort of file.
func FuzzScan(f *testing.F) {
	random := seeded()
	for _, token := range sample.Tokens {
		f.Add([]byte(sample.Expand(token.Match, random)))
	}
	fixtures, err := filepath.Glob("../../testdata/rules/secrets/*.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, fixture := range fixtures {
		text, err := os.ReadFile(fixture)
		if err != nil {
			f.Fatal(err)
		}
		for file := range bytes.SplitSeq(bytes.ReplaceAll(text, []byte("{{}}"), nil), []byte("\n-- ")) {
			f.Add(file)
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		// Readers look ahead, so the text is also cut short at many places.
		for end := len(text); end > 0; end -= 1 + len(text)/64 {
			for _, path := range []string{".pgpass", "a.go"} {
				checkMatches(t, text[:end:end], Scan(path, text[:end:end]))
			}
		}
	})
}

func checkMatches(t *testing.T, text []byte, matches []Match) {
	t.Helper()
	at := 0
	for _, match := range matches {
		if match.Span.Start < at || match.Span.Len() <= match.shown || match.Span.End > len(text) {
			t.Fatalf("%q: bad span in %+v", text, matches)
		}
		if at = match.Span.End; len(match.Value(text)) == 0 || strings.Contains(match.Mask(text), "\n") {
			t.Fatalf("%q: bad value or mask for %+v", text, match)
		}
	}
}

func BenchmarkGoSource(b *testing.B) {
	paths, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "*", "*", "*.go"))
	if err != nil {
		b.Fatal(err)
	}
	texts, size := make([][]byte, len(paths)), 0
	for i, path := range paths {
		if texts[i], err = os.ReadFile(path); err != nil {
			b.Fatal(err)
		}
		size += len(texts[i])
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for i, path := range paths {
			Scan(path, texts[i])
		}
	}
}

// BenchmarkRepeats shows the speed on the texts that make each reader work hardest.
func BenchmarkRepeats(b *testing.B) {
	for _, unit := range []string{
		"key", "token=", `password="`, "password: aB3dE5gH\n", "sk-proj-", "eyJ", "eyJa-", "://a:", "://", "@tcp(", "Bearer ", "curl ", "mysql ",
		"kind: Secret\n", "-----BEGIN PRIVATE KEY-----", "Private-Lines: 1 ", "LS0tLS1CRUdJTi", "<token>", "FlyV1 a,", "AKIA" + "Q7ZX3KD2WF5HJ6LM ",
	} {
		b.Run(unit, func(b *testing.B) {
			text := bytes.Repeat([]byte(unit), 1<<20/len(unit))
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Scan("a.env", text)
			}
		})
	}
}

func BenchmarkSetUp(b *testing.B) {
	for b.Loop() {
		clear(slots[:])
		buildAnchors()
	}
}

func BenchmarkRedact(b *testing.B) {
	for b.Loop() {
		Redact("internal/report/terminal.go")
	}
}

func BenchmarkFingerprint(b *testing.B) {
	for b.Loop() {
		Fingerprint("hunter2")
	}
}
