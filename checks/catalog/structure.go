package catalog

import (
	"jiro/checks"
	"jiro/checks/posts"
)

func structureRules() []*checks.Rule {
	return []*checks.Rule{
		&posts.FootnoteUndefined, &posts.FootnoteDuplicate, &posts.FootnoteUnused,
		&posts.FrontmatterSyntax, &posts.DescriptionMissing, &posts.DescriptionLength, &posts.TitleMissing, &posts.DateInvalid,
		&posts.CodeFenceUnclosed, &posts.CodeFenceLanguage, &posts.HeadingOrder, &posts.ImageAlt, &posts.LinkBroken,
		&posts.PlaceholderText, &posts.ModifiedAt,
	}
}
