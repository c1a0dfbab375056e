// Package catalog is the one list of built-in rules.
package catalog

import (
	"jiro/checks"
	"jiro/checks/message"
	"jiro/checks/posts"
	"jiro/checks/prose"
	"jiro/checks/push"
	"jiro/checks/repo"
	"jiro/checks/secrets"
	"jiro/checks/shortcuts"
)

// Rules returns the built-in rules, in the order that listings use.
func Rules() []*checks.Rule {
	return []*checks.Rule{
		&posts.FootnoteUndefined, &posts.FootnoteDuplicate, &posts.FootnoteUnused,
		&posts.FrontmatterSyntax, &posts.DescriptionMissing, &posts.DescriptionLength, &posts.TitleMissing, &posts.DateInvalid,
		&posts.CodeFenceUnclosed, &posts.CodeFenceLanguage, &posts.HeadingOrder, &posts.ImageAlt, &posts.LinkBroken,
		&posts.PlaceholderText, &posts.ModifiedAt,
		&prose.PassiveVoice, &prose.AIPhrase, &prose.QuestionOpener,

		&secrets.Secret, &secrets.PrivateKey,

		&shortcuts.TodoLater, &shortcuts.SwallowedError, &shortcuts.SQLInjection, &shortcuts.DebugLeftover, &shortcuts.DebugPrint,
		&shortcuts.CommentedCode, &shortcuts.TrivialTest, &shortcuts.FocusedTest, &shortcuts.ElidedCode,

		&repo.ConflictMarker, &repo.ForeignLockfile, &repo.LargeFile, &repo.StaleAllow,

		&message.Hedging, &message.AICoauthor, &message.ConventionalCommit,

		&push.ForcePush, &push.ProtectedDelete, &push.TagMove, &push.DirectPush,
	}
}
