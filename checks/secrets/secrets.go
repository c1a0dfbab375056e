// Package secrets holds the rules of the group "secrets".
package secrets

import (
	"jiro/checks"
	"jiro/internal/secret"
)

// Secret finds tokens and passwords.
var Secret = checks.Rule{
	ID: "secret", Group: checks.GroupSecrets, Severity: checks.Error, Scope: checks.Texts | checks.Messages, EveryCommit: true,
	Summary: "Keep tokens and passwords out of the repository",
	Why: "What is pushed stays in every clone, also after a later commit deletes it. This finds providers' tokens by their shape, " +
		"passwords in URLs, headers and commands, and values given to a name such as password or api_key, in any text file and " +
		"in commit messages. It leaves alone placeholders, references, hashes, encrypted values, labels and keys that are public " +
		"by design. Where the evidence is weak, as with a wrong checksum or a password in a test, it only warns.",
	Bad:   checks.Example{Path: "settings.py", Text: "DB_PASSWORD = \"" + "Tr0ub4" + "dor&3x\"\n"},
	Good:  checks.Example{Path: "settings.py", Text: "DB_PASSWORD = os.environ[\"DB_PASSWORD\"]\n"},
	Check: func(p *checks.Pass) { report(p, false) },
}

// PrivateKey finds the content of key files.
var PrivateKey = checks.Rule{
	ID: "private-key", Group: checks.GroupSecrets, Severity: checks.Error, Scope: checks.Texts | checks.Messages, EveryCommit: true,
	Summary: "Keep private keys out of the repository",
	Why: "Whoever can read a private key can act as its owner. This finds PEM, OpenSSH, PGP and PuTTY keys, also when they are " +
		"indented, escaped, joined from strings or put through base64. A header with no body is not a key, and public keys and " +
		"certificates are left alone.",
	Bad: checks.Example{Path: "deploy.pem", Text: "-----BEGIN PRIVATE" + " KEY-----\n" +
		"ThisBodyIsMadeUp0q7Zx3Kd9Wf2Hj5Lm8Np1Rt4Vy6Bc0Gs7Xz3Qk9Jw2Fh5Dn8\n-----END PRIVATE KEY-----\n"},
	Good:  checks.Example{Path: "deploy.yaml", Text: "key_file: /run/secrets/deploy.pem\n"},
	Check: func(p *checks.Pass) { report(p, true) },
}

// report reports the file's private keys, or else its other secrets.
func report(p *checks.Pass, keys bool) {
	var foreign *foreignAllows
	for _, match := range p.Secrets() {
		if match.Basis == secret.Echo || (match.Basis == secret.PrivateKey) != keys {
			continue
		}
		if foreign == nil {
			foreign = findForeignAllows(p.Text)
		}
		if foreign.cover(match.Span) {
			continue
		}
		value := string(match.Value(p.Text)) // a copy, as a large file's window is used again
		message := "exposed " + match.Kind
		if match.Doubt != "" {
			message = "possible " + match.Kind + ": " + match.Doubt
		}
		p.Report(checks.Diagnostic{
			Span: match.Span, Message: message, Hint: hint(p, keys), Doubtful: match.Doubt != "", Key: value,
			Fingerprint: func() string { return secret.Fingerprint(value) },
		})
	}
}

// hint says how to take the secret out, which depends on whether a commit already holds it.
func hint(p *checks.Pass, isKey bool) string {
	const rotate = "; rotate it if it was ever pushed"
	commit := p.Changeset.Commit[:min(len(p.Changeset.Commit), 12)]
	// --root is the only way to reach a first commit, which has no parent to name.
	rebase := "check out its branch, run `git rebase -i --rebase-merges " + commit + "^` (`--root` for a first commit)"
	switch inMessage := p.Change.Kind == checks.KindMessage; {
	case commit != "" && p.Changeset.Merge:
		return "a later commit can't take it out of the history: " + rebase +
			", add a line `break` after the merge, take it out and `git commit --amend`" + rotate
	case inMessage && commit != "":
		return "remove it from the commit's message: " + rebase + " and mark the commit `reword`" + rotate
	case inMessage:
		return "remove it from the message" + rotate
	case commit != "":
		return "a later commit can't take it out of the history: " + rebase +
			", mark the commit `edit`, move it out and `git commit --amend`" + rotate
	case isKey:
		return "move it out, to a secret store or a file that git ignores" + rotate
	default:
		return "move it out, to an environment variable or a secret store" + rotate
	}
}
