package checks

import "jiro/internal/prose"

// ProseOptions is the part of the config's [content] table that the prose rules read.
type ProseOptions struct {
	ExtraPhrases   []prose.Phrase `toml:"extra_phrases" doc:"More wording for ai-phrase to report, matched word for word in any case."`
	AllowedPhrases []prose.Phrase `toml:"allowed_phrases" doc:"Wording that ai-phrase, passive-voice and question-opener leave alone."`
}
