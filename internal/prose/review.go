// Package prose reads a post's English or French for passives, the wording of chat models and an opening question.
//
// It has no dictionary and no model. Closed classes of words are switch statements, and the rest is told by endings
// and neighbours, so that there is next to nothing to set up.
package prose

import (
	"slices"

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
}

// language is what a review needs to know of one.
type language struct {
	// passives appends the passive constructions in a block.
	passives func(found []stretch, t tokens, heading bool) []stretch
	phrases  *phrasebook
}

// Review reads the blocks once, and returns its remarks. It has none on quoted speech, or on a post in another language.
func Review(blocks []content.Block, options Options) []Remark {
	r := review{blocks: blocks, extra: newPhraseSet(options.Extra), allowed: newPhraseSet(options.Allowed)}
	r.tokenizer = tokenizer{make(tokens, 0, 128), make([]byte, 0, 1024)}
	if options.Lang == "" {
		options.Lang = detect(blocks, &r.tokenizer)
	}
	switch options.Lang {
	case content.English:
		r.language = language{englishPassives, englishBook.indexed()}
	case content.French:
		r.language = language{frenchPassives, frenchBook.indexed()}
	default:
		return nil
	}
	for r.block = range blocks {
		r.readBlock()
	}
	r.remarks = slices.DeleteFunc(r.remarks, func(remark Remark) bool { return r.quotes.cover(remark.at) })
	return dropLoneBuzzwords(r.remarks)
}

type review struct {
	language
	blocks         []content.Block
	extra, allowed phraseSet
	tokenizer      tokenizer
	opening        opening
	quotes         quotes
	remarks        []Remark

	// The block in hand.
	block  int
	base   place
	text   []byte
	tokens tokens
	spared []bool // by token: part of an allowed phrase
	found  []stretch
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
	r.quotes.read(r.tokens, r.base)
	r.spared = r.allowed.cover(r.spared, r.tokens)

	if question, is := r.opening.read(block, r.tokens); is {
		r.remark(Opener, question, "")
	}
	r.found = r.passives(r.found[:0], r.tokens, block.Kind == content.Heading)
	for _, passive := range r.found {
		r.remark(Passive, passive, "")
	}
	r.findPhrases()
}

func (r *review) findPhrases() {
	free := 0 // the first token that no phrase has taken
	for i := 0; i < len(r.tokens); i++ {
		if r.extra != nil {
			if last, found := r.extra.match(r.tokens, i); found {
				r.remark(Unwanted, stretch{i, last}, "")
				i, free = last, last+1
				continue
			}
		}
		if !r.phrases.mayAnchor(r.tokens[i].text) {
			continue
		}
		if phrase, at := r.phrases.match(r.tokens, i); phrase != nil && at.first >= free {
			r.remark(phrase.kind, at, phrase.advice)
			i, free = at.last, at.last+1
		}
	}
}

func (r *review) remark(kind Kind, s stretch, advice string) {
	if len(r.spared) > 0 && slices.Contains(r.spared[s.first:s.last+1], true) {
		return
	}
	start, end := int(r.tokens[s.first].start), int(r.tokens[s.last].end)
	at := start
	if kind == Opener {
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
