// Package posts holds the rules of the group "content" that judge a post's structure, and the fixer that stamps its date.
package posts

// examplePath is where the rules' examples are said to be.
const examplePath = "content/a.md"
