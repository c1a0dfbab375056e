package secrets_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"jiro/checks"
	"jiro/checks/secrets"
	"jiro/internal/scripttest"
)

func check(t *testing.T, raw []byte) checks.Result {
	t.Helper()
	runner := checks.Runner{Policy: &checks.Policy{Rules: []*checks.Rule{&secrets.Secret, &secrets.PrivateKey}}}
	result := runner.Run(checks.Only(checks.Changeset{Changes: []checks.Change{{Path: "a.js", Content: checks.Bytes(raw)}}}))
	if len(result.Failures) > 0 {
		t.Fatal(result.Failures)
	}
	return result
}

func token() string { return scripttest.Token("k3Jx9QmT2vLp8RwZ5nYc7HdB4fGs6A") }

func TestEncodings(t *testing.T) {
	text := "// é\r\nx = '" + token() + "'\r\n"
	files := map[string][]byte{"UTF-8 with a mark": []byte("\uFEFF" + text), "a stray NUL": []byte("\x00" + text), "Latin-1": []byte("\xe9" + text)}
	for name, order := range map[string]unicode.Endianness{"UTF-16LE": unicode.LittleEndian, "UTF-16BE": unicode.BigEndian} {
		raw, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		files[name] = raw
	}
	for name, raw := range files {
		if found := check(t, raw).Findings; len(found) != 1 || found[0].Line != 2 || found[0].Column != 6 {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}

func TestBinaryIsNamed(t *testing.T) {
	result := check(t, bytes.Repeat([]byte{0, 1, 0xFF, 'a'}, 100))
	if !slices.Equal(result.Skipped, []checks.Skipped{{Path: "a.js", Reason: "binary"}}) {
		t.Errorf("got %+v", result)
	}
}

// TestLongLine puts a token across each place where the runner may end a window of a large file.
func TestLongLine(t *testing.T) {
	const step = 64 << 10
	line := bytes.Repeat([]byte{';'}, checks.MaxWhole+step)
	var want []int
	for at := step - 20; at < len(line)-step; at += step {
		copy(line[at:], token())
		want = append(want, at+1)
	}
	var got []int
	for _, finding := range check(t, line).Findings {
		got = append(got, finding.Column)
		if excerpt := finding.Excerpt; strings.Contains(excerpt.Before+excerpt.Marked+excerpt.After, token()[4:12]) {
			t.Errorf("the excerpt shows the token: %+v", excerpt)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got columns %v, want %v", got, want)
	}
}
