package message

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jiro/checks"
)

// AICoauthor takes coding agents' credits out of a message.
var AICoauthor = checks.Rule{
	ID: "ai-coauthor", Group: checks.GroupMessage, Severity: checks.Off, Scope: checks.Messages,
	Summary: "Leave coding agents' credits out of commit messages",
	Why: `Agents sign commits with a co-author trailer or a "Generated with" line. For teams that hold a person to account for ` +
		"each commit, the commit-msg hook removes both; in commits already made, they are findings. An agent is known by its " +
		"address or its product's name, so a person called Claude, Devin or Jules stays, as do bots that are not coding agents.",
	Bad:   checks.Example{Path: checks.MessagePath, Text: "Handle empty input\n\nCo-Authored-By: Claude <noreply@anthropic.com>\n"},
	Good:  checks.Example{Path: checks.MessagePath, Text: "Handle empty input\n\nCo-Authored-By: Claude Martin <claude@example.com>\n"},
	Check: checkCoauthor,
}

func checkCoauthor(p *checks.Pass) {
	// A message with no commit yet is the commit-msg hook's, which makes the edit and then prints this.
	message := "removed a coding agent's credit"
	if p.Changeset.Commit != "" {
		message = "this line credits a coding agent"
	}
	for _, line := range credits(p.Text) {
		line.End = line.Start + len(bytes.TrimRight(line.Of(p.Text), "\r\n"))
		p.Report(checks.Diagnostic{Span: line, Message: message, Hint: "reword the commit: git commit --amend, or git rebase -i", Edit: removeCredits})
		if p.Changeset.Commit == "" {
			return // the one edit removes them all
		}
	}
}

// credits returns the lines that credit an agent, with their line ends. The subject is never one.
func credits(text []byte) []checks.Span {
	var lines []checks.Span
	at, pastSubject := 0, false
	for line := range bytes.Lines(text) {
		words := strings.ToLower(string(bytes.TrimSpace(line)))
		if pastSubject && (isAgentTrailer(words) || isAgentFooter(words)) {
			lines = append(lines, checks.Span{Start: at, End: at + len(line)})
		}
		at, pastSubject = at+len(line), pastSubject || words != ""
	}
	return lines
}

// removeCredits also takes out the blank lines that would be left doubled or last.
func removeCredits(raw []byte) []byte {
	var kept []byte
	at := 0
	for _, line := range credits(raw) {
		kept, at = append(kept, raw[at:line.Start]...), line.End
		if next, _, _ := bytes.Cut(raw[at:], []byte("\n")); len(bytes.TrimSpace(next)) > 0 {
			continue
		}
		for bytes.HasSuffix(kept, []byte("\n\n")) || bytes.HasSuffix(kept, []byte("\n\r\n")) {
			kept = kept[:bytes.LastIndexByte(kept[:len(kept)-1], '\n')+1]
		}
	}
	return append(kept, raw[at:]...)
}

const (
	// products are names that no person has.
	products = `claude[ -](?:code|ai|assistant|(?:opus|sonnet|haiku)[ -]\d[\w.-]*|\d[\w.-]*)|anthropic claude|(?:github )?copilot(?: autofix powered by ai)?|cursor[ -]?agent|cursor ai|chatgpt|gpt-?\d[\w.-]*|` +
		`(?:openai )?codex|gemini[ -](?:cli|code assist|\d[\w.-]*)|google (?:gemini|jules)|devin ai|aider|opencode|openhands|windsurf|roo ?code|kilo ?code|` +
		`qwen[ -]?coder?|amazon q|sourcegraph cody|jetbrains (?:ai|junie)|factory droid|augment code|replit agent|mistral vibe|warp agent`
	// nicknames are agents' names that a person may have too.
	nicknames = `claude|cursor|gemini|devin|jules|cody|junie|cline|kiro|amp|crush|droid|goose|warp|qwen|grok|deepseek`
	// edition is what may follow a name: "Opus 4.5 (1M context)".
	edition = `(?:[ -](?:opus|sonnet|haiku|pro|flash|mini|codex|cli|app|agent|coding agent|developer|ai|v?\d[\w.-]*))*(?: ?\([^()]*\))?`
)

var (
	productName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + products + `)` + edition + `$`) })
	agentName   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:` + products + `|` + nicknames + `)` + edition + `$`)
	})
	footer = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?::\w+: )?[^\pL\pN#>"'` + "`" + `]*((?:co-)?generated[ -](?:with|by|using)|(?:made|created|built|written)[ -]with|g[ée]n[ée]r[ée] (?:avec|par)):? (?:the help of )?` +
			`\[?([^\]]+?)\]?(?: ?[(<]?https?://\S+| <\S+@\S+>)?[^\pL\pN)]*$`)
	})
)

func isAgentFooter(line string) bool {
	if !slices.ContainsFunc([]string{"generated", "with", "avec", "par "}, func(cue string) bool { return strings.Contains(line, cue) }) {
		return false
	}
	match := footer().FindStringSubmatch(line)
	if match == nil {
		return false
	}
	// "Built with Warp" may well be about a library, unless it is written as a trailer.
	if verb := match[1]; strings.HasSuffix(verb, " with") && !strings.Contains(verb, "generated") && !strings.Contains(line, "http") {
		return productName().MatchString(match[2]) || verb == "made with" && match[2] == "cursor"
	}
	return match[2] == "ai" || agentName().MatchString(match[2])
}

func isAgentTrailer(line string) bool {
	key, person, _ := strings.Cut(line, ":")
	if strings.TrimSpace(key) != "co-authored-by" {
		return false
	}
	name, address, _ := strings.Cut(person, "<")
	name = strings.Trim(name, " \t\"")
	address, _, _ = strings.Cut(address, ">")
	mailbox, host, _ := strings.Cut(address, "@")
	if host == "users.noreply.github.com" {
		mailbox = mailbox[strings.IndexByte(mailbox, '+')+1:]
	}
	switch {
	case slices.Contains(agentAddresses, address), slices.Contains(agentAccounts, mailbox), slices.Contains(agentAccounts, name):
		return true
	case mailbox == "noreply" || mailbox == "no-reply" || strings.HasSuffix(name, "[bot]"), mailbox == name && slices.Contains(makerHosts, host):
		return agentName().MatchString(strings.TrimSuffix(name, "[bot]"))
	default:
		return productName().MatchString(name)
	}
}

var agentAddresses = []string{
	"noreply@anthropic.com", "claude@anthropic.com", "noreply@openai.com", "codex@openai.com", "cursoragent@cursor.com", "noreply@cursor.com",
	"copilot@github.com", "noreply@aider.chat", "aider@aider.chat", "amp@ampcode.com", "openhands@all-hands.dev", "noreply@opencode.ai",
	"crush@charm.land", "agent@warp.dev", "junie@jetbrains.com", "qwen-coder@alibabacloud.com", "gemini-cli@google.com", "claude@users.noreply.github.com",
}

// makerHosts are where an address made of an agent's name alone is the agent's.
var makerHosts = []string{"cognition.ai", "cognition-labs.com", "devin.ai", "cursor.com", "cursor.sh", "cline.bot", "google.com", "sourcegraph.com", "kiro.dev"}

// agentAccounts are the GitHub apps of coding agents.
var agentAccounts = []string{
	"claude[bot]", "anthropic-claude[bot]", "claude-code-action[bot]", "copilot[bot]", "copilot-swe-agent[bot]", "cursor[bot]",
	"openai-codex[bot]", "chatgpt-codex-connector[bot]", "gemini-code-assist[bot]", "google-labs-jules[bot]", "amazon-q-developer[bot]",
	"devin-ai-integration[bot]", "cline[bot]", "continue[bot]", "sourcegraph-cody[bot]", "jetbrains-ai[bot]", "jetbrains-junie[bot]",
	"coderabbitai[bot]", "factory-droid[bot]", "sweep-ai[bot]", "opencode-agent[bot]",
}
