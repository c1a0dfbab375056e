package install

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"strings"

	"jiro/internal/git"
	"jiro/internal/shellword"
	"jiro/internal/ticket"
)

// header starts every shim of every release. The rest of its line gives the format, and a checksum of what follows.
const header = "#!/bin/sh\n# jiro hook, format "

// IsShim reports whether a hook's script is one that jiro wrote.
func IsShim(script []byte) bool { return bytes.HasPrefix(script, []byte(header)) }

func checksum(body []byte) string { return fmt.Sprintf("sum %08x", crc32.ChecksumIEEE(body)) }

// isEdited reports whether someone has changed a shim since jiro wrote it.
func isEdited(script []byte) bool {
	line, body, _ := bytes.Cut(bytes.TrimPrefix(script, []byte(header)), []byte("\n"))
	return IsShim(script) && !bytes.Contains(line, []byte(checksum(body)))
}

// shim is the script that git runs for one hook.
type shim struct {
	hook git.Hook
	// binary is jiro's path: absolute, or from the shim's folder.
	binary string
	// chained is set when a hook that was there before must run too.
	chained bool
}

const findBinary = `[ -x "$jiro" ] || jiro=$(command -v jiro) || {
	echo "jiro: the binary is gone, so nothing can be checked. Install jiro again, then run: jiro install" >&2
	exit 2
}
`

// replaying is true when git replays a commit in a rebase or cherry-pick, which the push will read.
// `git commit` exports the author's date, and git's own runs of it name their reflog action.
const replaying = `if [ -z "${GIT_AUTHOR_DATE-}" ] || [ -n "${GIT_REFLOG_ACTION-}" ]; then # git itself is committing
	for state in rebase-merge rebase-apply CHERRY_PICK_HEAD; do [ -e "${1%/*}/$state" ] && exit 0; done
fi
`

// plainMessage is true for a message too plain to hold a secret: short words, and nothing like an assignment,
// a flag, a quoted value or a header. It only saves a start of the binary: the push reads every message in full.
const plainMessage = `plain() {
	set -f
	while read -r line || [ -n "$line" ]; do
		case " $line" in *[=\<\"]* | *:[!\ ]* | *:*[!A-Za-z\ .,]* | *:*[a-z][A-Z]* | *\ -[!\ ]* | *[\ \(,]\'* | *ENV\ * | *[Bb]asic\ * | *[Bb]earer\ *) return 1 ;; esac
		for word in $line; do [ ${#word} -lt 16 ] || return 1; done
	done <"$1"
}
`

func (s shim) script() []byte {
	body := s.body()
	return append([]byte(header+"1, "+checksum(body)+". Written by `jiro install`, removed by `jiro uninstall`.\n"), body...)
}

func (s shim) body() []byte {
	var out strings.Builder
	earlier := `"${0%/*}/../` + EarlierFolder + "/" + string(s.hook) + `"`
	// An earlier hook goes first, so that jiro reads what it staged. One that reads stdin goes last,
	// so that LFS uploads nothing for a refused push.
	if s.chained && !s.hook.HasStdin() {
		out.WriteString("[ ! -x " + earlier + " ] || " + earlier + " \"$@\" || exit\n")
	}
	switch s.hook {
	case git.PrepareCommitMsg:
		out.WriteString(replaying + ticket.Shell(s.hook) + " && exit 0 # pre-commit has checked this commit\n")
	case git.CommitMsg:
		out.WriteString(plainMessage + ticket.Shell(s.hook) + " && plain \"$1\" && exit 0\n")
	default:
	}
	out.WriteString(s.binaryLine() + findBinary)
	call := `"$jiro" hook ` + string(s.hook) + ` "$@"`
	if !s.chained || !s.hook.HasStdin() {
		out.WriteString("JIRO_CALLER=$PPID exec " + call + "\n")
		return []byte(out.String())
	}
	out.WriteString("input=; while IFS= read -r line; do input=\"$input$line\n\"; done\n") // cat may not be on PATH
	out.WriteString(`printf %s "$input" | JIRO_CALLER=$PPID JIRO_CHAINED=` + earlier + " " + call + " || exit\n")
	out.WriteString("[ ! -x " + earlier + ` ] || printf %s "$input" | ` + earlier + " \"$@\"\n")
	return []byte(out.String())
}

const besideShim = `"${0%/*}"/`

func (s shim) binaryLine() string {
	quoted := shellword.Quote(s.binary) + "\n"
	if strings.HasPrefix(s.binary, "../") {
		return "jiro=" + besideShim + quoted
	}
	return "jiro=" + quoted
}

// binaryOf returns the path that a shim's script gives for jiro.
func binaryOf(script []byte) string {
	_, line, _ := strings.Cut(string(script), "\njiro=")
	line, _, _ = strings.Cut(strings.TrimPrefix(line, besideShim), "'\n")
	return strings.ReplaceAll(strings.TrimPrefix(line, "'"), `'\''`, "'")
}
