package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"jiro/checks"
	"jiro/internal/journal"
)

// WriteLog writes the log's entries, then their counts by action and rule, as Text or JSON.
func WriteLog(w io.Writer, entries []journal.Entry, format Format) error {
	counts := map[journal.Action]map[checks.RuleID]int{}
	for _, entry := range entries {
		if counts[entry.Action] == nil {
			counts[entry.Action] = map[checks.RuleID]int{}
		}
		counts[entry.Action][cmp.Or(entry.Rule, "other")] += entry.Count
	}
	if format == JSON {
		return json.NewEncoder(w).Encode(struct {
			Entries []journal.Entry                          `json:"entries"`
			Counts  map[journal.Action]map[checks.RuleID]int `json:"counts"`
		}{entries, counts})
	}
	out := bufio.NewWriter(w)
	if len(entries) == 0 {
		writeLine(out, "jiro: nothing has been blocked, fixed or skipped here")
	}
	for _, entry := range entries {
		writeLine(out, Harmless(logLine(entry)))
	}
	for _, action := range []journal.Action{journal.Blocked, journal.Fixed, journal.Skipped, journal.Failed} {
		if counts[action] != nil {
			writeLine(out, "\n", string(action), ":\n", strings.TrimSuffix(CountsByRule(counts[action]), "\n"))
		}
	}
	return out.Flush()
}

func logLine(entry journal.Entry) string {
	place, message := entry.Path, entry.Message
	if entry.Line > 0 {
		place += ":" + strconv.Itoa(entry.Line)
	}
	if entry.Count > 1 {
		message = fmt.Sprint(entry.Count, " ", message)
	}
	var line strings.Builder
	line.WriteString(entry.Time.Local().Format(time.DateTime))
	for _, field := range []string{entry.Source, string(entry.Action), string(entry.Rule), place, entry.Commit[:min(len(entry.Commit), 10)], message} {
		if field != "" {
			line.WriteString("  " + field)
		}
	}
	return line.String()
}
