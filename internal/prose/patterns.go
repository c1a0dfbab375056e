package prose

// EnglishPatterns returns the built-in English phrases, in the notation of entry, so that a peer can be timed on the same list.
func EnglishPatterns() []string {
	patterns := make([]string, len(englishPhrases))
	for i := range englishPhrases {
		patterns[i] = englishPhrases[i].pattern
	}
	return patterns
}
