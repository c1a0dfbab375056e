package main

import (
	"bytes"
	"flag"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"jiro/checks"
	"jiro/checks/catalog"
	"jiro/internal/config"
	"jiro/internal/report"
	"jiro/internal/scripttest"
	"jiro/internal/secret"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the manual")

const project = "../.."

func current(t *testing.T, name, want string) {
	t.Helper()
	path := filepath.Join(project, name)
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is stale (%v); run: go test ./cmd/jiro -run Manual -update", name, err)
	}
}

func TestManualRules(t *testing.T) {
	policy := &checks.Policy{Rules: catalog.Rules()}
	var page strings.Builder
	page.WriteString("# Rules\n\n<!-- Generated from the rule list by `go test ./cmd/jiro -run Manual -update`. -->\n\n" +
		"`jiro explain RULE` prints each entry, and [config](config.md) tells how to change a severity or let a finding past.\n\n" +
		"| Rule | Group | Default | |\n|---|---|---|---|\n")
	for _, rule := range policy.Rules {
		fmt.Fprintf(&page, "| [`%[1]s`](#%[1]s) | %s | %s | %s |\n", rule.ID, rule.Group, report.Level(policy, rule), markdown(rule.Summary))
	}
	for _, rule := range policy.Rules {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", rule.ID, markdown(rule.Why))
		for i, example := range []checks.Example{rule.Bad, rule.Good} {
			text := strings.TrimRight(secret.Redact(example.Text), "\n")
			fmt.Fprintf(&page, "\n%s:\n\n    %s\n", []string{"Bad", "Good"}[i], strings.ReplaceAll(text, "\n", "\n    "))
		}
	}
	current(t, "docs/rules.md", regexp.MustCompile(`(?m) +$`).ReplaceAllString(page.String(), ""))
}

// markdown escapes plain text, but for its code spans.
func markdown(text string) string {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = regexp.MustCompile(`[*<\[|_]`).ReplaceAllString(parts[i], `\$0`)
	}
	return strings.Join(parts, "`")
}

// TestManualPicture draws the README's picture from what a real commit prints.
func TestManualPicture(t *testing.T) {
	commit := exec.Command("sh", "-c", `git init -q && jiro install >/dev/null && mkdir content &&
		printf '%s\n' --- 'title: Faster builds' 'description: How one cache key took our builds from eleven minutes to two.' --- '' \
			'The cache was thrown away on every run.[^4]' >content/builds.mdx &&
		printf '%s\n' "token = \"$1\"" 'retries = 0  # TODO: fix later' >deploy.py &&
		git add . && git -c user.name=Ada -c user.email=ada@example.com commit -m 'Add the post'`, "sh", scripttest.Token("k3Jx9QmT2vLp8RwZ5nYc7HdB4fGs6A"))
	commit.Dir = t.TempDir()
	commit.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + commit.Dir, "GIT_CONFIG_NOSYSTEM=1", "CLICOLOR_FORCE=1", "GORACE=atexit_sleep_ms=0"}
	out, err := commit.CombinedOutput()
	if err == nil || !bytes.Contains(out, []byte("commit refused")) {
		t.Fatalf("the commit was not refused: %v\n%s", err, out)
	}
	current(t, "docs/refused.svg", drawTerminal("$ git commit -m 'Add the post'\n"+string(out)))
}

func drawTerminal(output string) string {
	styles := map[string]string{"31;1": `fill="#ff7b72" font-weight="bold"`, "33;1": `fill="#e3b341" font-weight="bold"`, "1": `font-weight="bold"`, "34": `fill="#79c0ff"`}
	coloured := regexp.MustCompile("\x1b\\[([0-9;]+)m([^\x1b]*)\x1b\\[[0-9;]+m")
	var body strings.Builder
	rows, columns := 0, 0
	for line := range strings.Lines(output) {
		line = strings.TrimSuffix(line, "\n")
		rows, columns = rows+1, max(columns, len([]rune(coloured.ReplaceAllString(line, "$2"))))
		fmt.Fprintf(&body, `<text x="16" y="%d" xml:space="preserve">%s</text>`+"\n", 10+rows*18, coloured.ReplaceAllStringFunc(html.EscapeString(line), func(run string) string {
			parts := coloured.FindStringSubmatch(run)
			return "<tspan " + styles[parts[1]] + ">" + parts[2] + "</tspan>"
		}))
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="monospace" font-size="13" fill="#e6edf3">`+"\n"+
		`<rect width="100%%" height="100%%" rx="8" fill="#0d1117"/>`+"\n%s</svg>\n", 32+columns*8, 28+rows*18, body.String())
}

func pages(t *testing.T) map[string]string {
	t.Helper()
	docs, _ := filepath.Glob(project + "/docs/*.md")
	top, _ := filepath.Glob(project + "/*.md")
	texts := map[string]string{}
	for _, path := range append(docs, top...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

func TestManualConfigsLoad(t *testing.T) {
	for path, text := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)\n```toml\n(.*?)```").FindAllStringSubmatch(text, -1) {
			if _, err := config.Parse([]byte(block[1])); err != nil {
				t.Errorf("%s: %v in:\n%s", path, err, block[1])
			}
		}
	}
}

// TestManualCommandsExist holds each command and flag that the manual shows to the command line's help.
func TestManualCommandsExist(t *testing.T) {
	code := regexp.MustCompile("(?ms)^```sh.*?^```|`jiro [^`\n]*`")
	shown := regexp.MustCompile("(?m)(?:^|`)jiro ((?:content )?[a-z]+)((?: \\[?--[a-z-]+\\]?)*)")
	helps := map[string]string{"hook": "jiro hook"} // which has no help
	for path, text := range pages(t) {
		for _, use := range shown.FindAllStringSubmatch(strings.Join(code.FindAllString(text, -1), "\n"), -1) {
			if _, asked := helps[use[1]]; !asked {
				out, _ := exec.Command("jiro", append(strings.Fields(use[1]), "--help")...).Output()
				helps[use[1]] = string(out)
			}
			for _, word := range append(strings.Fields(use[2]), "jiro "+use[1]) {
				if !strings.Contains(helps[use[1]], strings.Trim(word, "[]")) {
					t.Errorf("%s: %q: the help has no %q", path, use[0], word)
				}
			}
		}
	}
}

func TestManualLinks(t *testing.T) {
	for path, text := range pages(t) {
		prose := regexp.MustCompile("(?ms)^```.*?^```|^    [^\n]*|`[^`\n]*`").ReplaceAllString(text, "")
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)(?:#([^)]*))?\)`).FindAllStringSubmatch(prose, -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(path), link[1]))
			if err != nil || !strings.Contains(strings.ToLower(string(target)), "# "+strings.ReplaceAll(link[2], "-", " ")) && link[2] != "" {
				t.Errorf("%s: broken link %s", path, link[0])
			}
		}
	}
}
