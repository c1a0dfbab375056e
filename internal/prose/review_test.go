package prose

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jiro/content"
)

func blocksOf(tb interface{ Fatal(...any) }, text string) []content.Block {
	post, err := content.Parse("post.md", []byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	return post.Prose
}

// sampleOf spells out a pattern, taking the given word as its anchor and the first choice elsewhere.
func sampleOf(phrase entry, anchor string) string {
	start, end := anchorOf(phrase.pattern)
	before, after := strings.TrimSuffix(phrase.pattern[:start], "["), strings.TrimPrefix(phrase.pattern[end:], "]")
	var words []string
	for _, term := range slices.Concat(strings.Fields(before), []string{anchor}, strings.Fields(after)) {
		switch {
		case term == "^", term == "$", len(term) > 1 && strings.HasSuffix(term, "?"):
		case term == "*", term == "...":
			words = append(words, "thing")
		default:
			words = append(words, strings.Split(term, "|")[0])
		}
	}
	return strings.Join(words, " ")
}

// TestEveryPhraseCanMatch catches a pattern that holds a capital, an apostrophe or a hyphen, or whose anchor is an auxiliary.
func TestEveryPhraseCanMatch(t *testing.T) {
	for _, l := range []*lexicon{english.indexed(), french.indexed()} {
		for _, phrase := range l.phrases {
			if phrase.advice == "" || len(phrase.pattern) > 255 {
				t.Errorf("%q needs advice, and at most 255 bytes", phrase.pattern)
			}
			start, end := anchorOf(phrase.pattern)
			for anchor := range strings.SplitSeq(phrase.pattern[start:end], "|") {
				text := sampleOf(phrase, anchor)
				words := new(tokenizer).split([]byte(text))
				if !slices.ContainsFunc(l.cues(nil, words), func(c cue) bool {
					found, _ := l.phrase(words, c)
					return words[c.token].form == notAuxiliary && found != nil
				}) {
					t.Errorf("%q does not match %q", phrase.pattern, text)
				}
			}
		}
	}
}

func TestDetect(t *testing.T) {
	for want, texts := range map[content.Lang][]string{
		content.English: {"Bugs were fixed.", "Why Go?", "Let's dive in!", "The café is closed.", "Delve into Kubernetes.", "Need help?"},
		content.French:  {"Le bug a été corrigé.", "Pourquoi Go ?", "C'est fait.", "Plongeons dans Kubernetes.", "En conclusion, Go gagne."},
		"": {
			"Die Datei wurde gelöscht.", "El archivo fue borrado.", "Il file è stato cancellato.", "O arquivo foi apagado.",
			"Wat is er mis?", "Файл был удалён.", "文件已被删除。", "Plik został usunięty.", "Miksi sivusto on hidas?", "",
		},
	} {
		for _, text := range texts {
			if got, guessed := detect(blocksOf(t, text), new(tokenizer)); got != want && (want != "" || !guessed) {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestDetectLooksPastAForeignOpening(t *testing.T) {
	notice := strings.Repeat("This is the notice that we put at the top of all of the posts. ", 4)
	body := strings.Repeat("\n\nLe reste de cet article est en français, et il parle des sites que nous avons faits pour vous.", 30)
	if got, _ := detect(blocksOf(t, notice+body), new(tokenizer)); got != content.French {
		t.Errorf("got %q", got)
	}
}

func TestQuotingSilencesAnySentences(t *testing.T) {
	sentences := []string{"The file was deleted.", "Let's delve into it.", "It isn't tested!", "Why is it slow?", "We left."}
	rapid.Check(t, func(t *rapid.T) {
		marks := rapid.SampledFrom([][2]string{{`"`, `"`}, {"“", "”"}, {"‘", "’"}, {"« ", " »"}, {"'", "'"}}).Draw(t, "marks")
		between := rapid.SampledFrom([]string{" ", "\n", "\r\n", "\n\n", "\n\n" + marks[0]}).Draw(t, "between")
		speech := strings.Join(rapid.SliceOfN(rapid.SampledFrom(sentences), 1, 5).Draw(t, "speech"), between)
		remarks, err := Review(blocksOf(t, marks[0]+speech+marks[1]+" Then it was fixed."), Options{Lang: content.English})
		if err != nil || len(remarks) != 1 || remarks[0].Text != "was fixed" {
			t.Fatalf("got %+v, %v", remarks, err)
		}
	})
}

func TestTooManyRemarksAreRefused(t *testing.T) {
	if _, err := Review(blocksOf(t, strings.Repeat("It was done. ", maxRemarks*11/10)), Options{}); !errors.Is(err, content.ErrLimit) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func FuzzReview(f *testing.F) {
	f.Add("Was it \"really\" done? It's been re-built — let's delve into it.")
	f.Add("« N'a-t-il pas e\u0301té vu ? » Peut-être s’est-il trompé, l'été.\xff")
	f.Fuzz(func(t *testing.T, text string) {
		end := int32(0)
		for _, token := range new(tokenizer).split([]byte(text)) {
			if token.text == "" || token.start < end || token.end <= token.start || int(token.end) > len(text) {
				t.Fatalf("token %+v after %d", token, end)
			}
			end = token.end
		}
		post, err := content.Parse("post.md", []byte(text))
		if err != nil {
			return
		}
		for _, lang := range []content.Lang{"", content.English, content.French} {
			remarks, err := Review(post.Prose, Options{Lang: lang, Extra: []Phrase{"it s"}, Allowed: []Phrase{"vu"}})
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range remarks {
				if r.Span.Start >= r.Span.End || r.Span.End > len(text) || r.Key == "" {
					t.Fatalf("remark %+v", r)
				}
			}
		}
	})
}

func BenchmarkReview(b *testing.B) {
	for lang, paragraph := range map[string]string{
		"en": "We moved the build to a new machine last week, and the tests now finish in half the time. The cache was cleared " +
			"first, so that nobody could call the comparison unfair. It's a small change, but one that every developer notices.\n\n",
		"fr": "Nous avons déplacé la compilation sur une nouvelle machine, et les tests finissent deux fois plus vite. Le cache a été " +
			"vidé d'abord, pour que personne ne conteste la comparaison. C'est un petit changement, que tout le monde remarque.\n\n",
	} {
		b.Run(lang, func(b *testing.B) {
			text := bytes.Repeat([]byte(paragraph), 45)
			blocks := blocksOf(b, string(text))
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := Review(blocks, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
