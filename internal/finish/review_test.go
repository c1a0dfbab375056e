package finish

import "testing"

func TestWhichResultsBlock(t *testing.T) {
	const rules = `{"driver": {"rules": [{"id": "grave", "defaultConfiguration": {"level": "error"}}]},
		"extensions": [{"rules": [{"id": "scored", "properties": {"security-severity": "9.8"}}]}]}`
	for result, blocks := range map[string]bool{
		`{"level": "error"}`:    true,
		`{"level": "critical"}`: true,
		`{"ruleId": "grave"}`:   true,
		`{"ruleIndex": 0}`:      true,
		`{"ruleId": "scored"}`:  true,
		`{"level": "warning", "properties": {"severity": "Critical"}}`:     true,
		`{"level": "error", "suppressions": []}`:                           true,
		`{"level": "error", "suppressions": [{"status": "underReview"}]}`:  true,
		`{"level": "error", "suppressions": [{}, {"status": "rejected"}]}`: true,
		`{"level": "error", "baselineState": "unchanged"}`:                 true,
		`{}`:                                   false,
		`{"ruleIndex": 7}`:                     false,
		`{"ruleId": "grave", "level": "note"}`: false,
		`{"ruleId": "grave", "kind": "pass"}`:  false,
		`{"properties": {"severity": 3, "security-severity": 8.9}}`:    false,
		`{"level": "error", "suppressions": [{"status": "accepted"}]}`: false,
		`{"level": "error", "baselineState": "absent"}`:                false,
	} {
		findings, err := parseReview("review.sarif", []byte(`{"runs": [{"tool": `+rules+`, "results": [`+result+`]}]}`))
		if err != nil || (len(findings) > 0) != blocks {
			t.Errorf("%s: findings %v, error %v", result, findings, err)
		}
	}
}

func TestWhatIsNoReview(t *testing.T) {
	for _, text := range []string{``, `{}`, `[]`, `{"runs": [`, `{"runs": [{"invocations": [{"executionSuccessful": false}]}]}`} {
		if _, err := parseReview("review.sarif", []byte(text)); err == nil {
			t.Errorf("%q passed as a review", text)
		}
	}
}
