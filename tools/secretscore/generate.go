package main

import (
	"embed"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"

	"jiro/internal/secret/sample"
)

// A batch is a file of lines, each with three fields that " :: " separates:
//
//	list :: NAME :: one ¦ another      choices for the hole ‹NAME›
//	secret :: PATH :: TEXT             a file with a planted secret; secret*N counts N times
//	clean :: PATH :: TEXT              a file with a look-alike
//
// In a text, ⏎ is a line end. A hole is a list, ‹token› for a provider's token, ‹base64 HOLE› or ‹escaped HOLE› for another
// hole encoded, or a hole of package sample, such as ‹hex:32›.
//
//go:embed testdata/*.txt
var batches embed.FS

// testCase is one file.
type testCase struct {
	path, text string
	planted    bool
}

type generator struct {
	random              *rand.Rand
	lists               map[string][]string
	secrets, lookalikes []testCase
}

// generate returns count planted secrets and as many look-alikes, going round the batch's templates.
func generate(batch string, seed uint64, count int) ([]testCase, error) {
	text, err := batches.ReadFile("testdata/" + batch + ".txt")
	if err != nil {
		return nil, err
	}
	g := generator{random: rand.New(rand.NewPCG(seed, 0)), lists: map[string][]string{}}
	for line := range strings.Lines(string(text)) {
		if err := g.add(strings.TrimSuffix(line, "\n")); err != nil {
			return nil, fmt.Errorf("%s: %q: %w", batch, line, err)
		}
	}
	var cases []testCase
	for _, templates := range [][]testCase{g.secrets, g.lookalikes} {
		g.random.Shuffle(len(templates), func(i, j int) { templates[i], templates[j] = templates[j], templates[i] })
		for i := range count {
			c := templates[i%len(templates)]
			c.path = strconv.Itoa(len(cases)) + "/" + g.expand(c.path)
			c.text = strings.ReplaceAll(g.expand(c.text), "⏎", "\n") + "\n"
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func (g *generator) add(line string) error {
	if line == "" || line[0] == '#' {
		return nil
	}
	fields := strings.SplitN(line, " :: ", 3)
	if len(fields) != 3 {
		return fmt.Errorf("%d fields, want 3", len(fields))
	}
	kind, weight, weighted := strings.Cut(fields[0], "*")
	times, err := strconv.Atoi(weight)
	if !weighted {
		times = 1
	} else if err != nil {
		return err
	}
	for range times {
		switch kind {
		case "list":
			g.lists[fields[1]] = strings.Split(fields[2], " ¦ ")
		case "secret":
			g.secrets = append(g.secrets, testCase{fields[1], fields[2], true})
		case "clean":
			g.lookalikes = append(g.lookalikes, testCase{fields[1], fields[2], false})
		default:
			return fmt.Errorf("unknown kind %q", kind)
		}
	}
	return nil
}

func (g *generator) expand(template string) string {
	before, rest, found := strings.Cut(template, "‹")
	if !found {
		return template
	}
	hole, rest, _ := strings.Cut(rest, "›")
	return before + g.fill(hole) + g.expand(rest)
}

func (g *generator) fill(hole string) string {
	switch verb, inner, _ := strings.Cut(hole, " "); verb {
	case "base64":
		return base64.StdEncoding.EncodeToString([]byte(strings.ReplaceAll(g.fill(inner), "⏎", "\n")))
	case "escaped":
		return url.QueryEscape(g.fill(inner))
	case "token":
		// An id alone is no secret, and a sample with a word before it fits few places.
		for {
			token := sample.Tokens[g.random.IntN(len(sample.Tokens))]
			if !strings.HasSuffix(token.Kind, " id") && !strings.Contains(token.Match, " ") {
				return sample.Expand(token.Match, g.random)
			}
		}
	}
	if choices := g.lists[hole]; choices != nil {
		return g.expand(choices[g.random.IntN(len(choices))])
	}
	return sample.Expand("{"+hole+"}", g.random)
}
