package checks

// ProseOptions is the part of the config's [content] table that the prose rules read.
type ProseOptions struct{}
