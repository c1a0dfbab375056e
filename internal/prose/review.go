// Package prose reads a post's English or French for passives, the wording of chat models and an opening question.
//
// It has no dictionary and no model. Closed classes of words are switch statements, and the rest is told by endings
// and neighbours, so that there is next to nothing to set up.
package prose

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"jiro/content"
)

// Kind is the sort of thing that a Remark is about.
type Kind uint8

// The kinds.
const (
	Passive  Kind = iota
	Cliche        // wording typical of chat models
	Buzzword      // wording that people use too, found beside more of the same
	Leftover      // part of a chat, pasted with the answer
	Unwanted      // one of Options.Extra
	Opener        // the question that opens the post
)

// Remark is one thing found in a post.
type Remark struct {
	Kind Kind
	Span content.Span
	// Text is the words found, as a reader sees them.
	Text string
	// Advice says what to write instead, for a built-in phrase.
	Advice string
	// Key stays the same when other sentences change.
	Key string

	at    place
	block int
}

// Options adjust a review.
type Options struct {
	// Lang is the post's language. If empty, it is told from the text.
	Lang content.Lang
	// Extra are phrases to report besides the built-in ones.
	Extra []Phrase
	// Allowed are phrases in which nothing is reported.
	Allowed []Phrase
	// Links are the post's, whose addresses may show that a chat supplied them.
	Links []content.Link
}

// maxRemarks bounds the memory of a review.
const maxRemarks = 100_000

// tokenizers keeps the memory of one post's review for the next.
var tokenizers = sync.Pool{New: func() any { return &tokenizer{tokens: make(tokens, 0, 128)} }}

// Review reads the blocks once, and returns its remarks. It has none on quoted speech, or on a post in another language.
// It fails only past a limit, which the error names.
func Review(blocks []content.Block, options Options) ([]Remark, error) {
	r := review{blocks: blocks, extra: newPhraseSet(options.Extra), allowed: newPhraseSet(options.Allowed)}
	r.tokenizer = tokenizers.Get().(*tokenizer)
	defer tokenizers.Put(r.tokenizer)
	if options.Lang == "" {
		// A match on a language's words bears out a guess, but any language has question marks.
		options.Lang, r.opening.passed = detect(blocks, r.tokenizer)
	}
	switch options.Lang {
	case content.English:
		r.lexicon = english.indexed()
	case content.French:
		r.lexicon = french.indexed()
	default:
		return nil, nil
	}
	r.remarks, r.cues = make([]Remark, 0, 16), make([]cue, 0, 32)
	for r.block = range blocks {
		if r.readBlock(); len(r.remarks) > maxRemarks {
			return nil, fmt.Errorf("%w: it has more than %d passives and stock phrases", content.ErrLimit, maxRemarks)
		}
	}
	r.remarks = slices.DeleteFunc(r.remarks, func(remark Remark) bool { return r.quotes.cover(remark.at) })
	return append(dropLoneBuzzwords(r.remarks), chatLinks(options.Links)...), nil
}

// chatLinks finds the links that still have the tracking parameter of the chat that gave them.
func chatLinks(links []content.Link) (remarks []Remark) {
	for _, link := range links {
		at := strings.Index(link.Target, "utm_source=")
		if at < 0 {
			continue
		}
		parameter, _, _ := strings.Cut(link.Target[at:], "&")
		if parameter, _, _ = strings.Cut(parameter, "#"); isAmong(parameter[len("utm_source="):], "chatgpt.com|openai|copilot.com|perplexity") {
			remarks = append(remarks, Remark{Kind: Leftover, Span: link.Span, Text: parameter, Advice: "take it out of the address", Key: link.Target})
		}
	}
	return remarks
}

type review struct {
	lexicon        *lexicon
	blocks         []content.Block
	extra, allowed phraseSet
	tokenizer      *tokenizer
	opening        opening
	quotes         quotes
	remarks        []Remark

	// The block in hand.
	block    int
	base     place
	text     []byte
	tokens   tokens
	spared   coverage // by the allowed phrases
	unwanted coverage // by the extra ones
	cues     []cue
}

func (r *review) readBlock() {
	block := &r.blocks[r.block]
	if block.Quoted {
		return
	}
	r.base += place(len(r.text))
	r.text = block.Text
	r.tokens = r.tokenizer.split(r.text)
	if block.Kind == content.Heading || block.Kind == content.TableCell {
		r.quotes.interrupt()
		defer r.quotes.interrupt()
	}
	r.quotes.read(r.tokens, r.tokenizer.marks, r.base)
	r.spared = r.allowed.cover(r.spared, r.tokens)

	if question, is := r.opening.read(block, r.tokens); is {
		r.remark(Opener, question, "")
	}
	r.findExtra()
	r.cues = r.lexicon.cues(r.cues, r.tokens)
	r.findStock(block.Kind == content.Heading)
}

func (r *review) findExtra() {
	r.unwanted = r.extra.cover(r.unwanted, r.tokens)
	for i := 0; i < len(r.unwanted); i++ {
		if !r.unwanted[i] {
			continue
		}
		if last, found := r.extra.match(r.tokens, i); found {
			r.remark(Unwanted, stretch{i, last}, "")
			i = last
		}
	}
}

// findStock finds passives and built-in phrases. Neither overlaps another of its own sort.
func (r *review) findStock(heading bool) {
	lastPassive, lastPhrase := -1, -1
	for _, c := range r.cues {
		if i := int(c.token); r.tokens[i].form == notAuxiliary {
			if phrase, at := r.lexicon.phrase(r.tokens, c); phrase != nil && at.first > lastPhrase && !r.unwanted.touches(at) {
				r.remark(phrase.kind, at, phrase.advice)
				lastPhrase = at.last
			}
		} else if at, found := r.lexicon.passive(r.tokens, i, heading); found && i > lastPassive {
			r.remark(Passive, at, "")
			lastPassive = at.last
		}
	}
}

func (r *review) remark(kind Kind, s stretch, advice string) {
	if r.spared.touches(s) {
		return
	}
	start, end := int(r.tokens[s.first].start), int(r.tokens[s.last].end)
	at := start
	if kind == Opener && !isAsking(r.tokens[s.first].text) {
		at = end - 1 // what counts is whether the question mark is quoted
	}
	r.remarks = append(r.remarks, Remark{
		Kind: kind, Span: r.blocks[r.block].Source(start, end), Text: string(r.text[start:end]), Advice: advice, Key: r.tokens.key(s),
		at: r.base + place(at), block: r.block,
	})
}

// dropLoneBuzzwords keeps a block's buzzwords only if it has three different ones, or a phrase that counts by itself.
func dropLoneBuzzwords(remarks []Remark) []Remark {
	const crowd = 3
	kept := remarks[:0]
	for len(remarks) > 0 {
		var different []string
		crowded, n := false, 0
		for ; n < len(remarks) && remarks[n].block == remarks[0].block; n++ {
			remark := &remarks[n]
			if !crowded && remark.Kind == Buzzword && !slices.Contains(different, remark.Advice) {
				different = append(different, remark.Advice)
			}
			crowded = crowded || len(different) >= crowd || remark.Kind == Cliche || remark.Kind == Leftover
		}
		for _, remark := range remarks[:n] {
			if remark.Kind != Buzzword || crowded {
				kept = append(kept, remark)
			}
		}
		remarks = remarks[n:]
	}
	return kept
}
