package glob

import "testing"

func TestMatchPath(t *testing.T) {
	for _, c := range []struct {
		pattern Pattern
		path    string
		want    bool
	}{
		{"*.ts", "a/b/c.ts", true},
		{"*.{ts,css}", "c.css", true},
		{"testdata", "a/testdata/b", true},
		{"testdata/", "testdata/b/c", true},
		{"testdata/**", "a/testdata/b", false},
		{"./site/articles", "site/articles/a/b.md", true},
		{"/a.txt", "a.txt", true},
		{"/a.txt", "b/a.txt", false},
		{"src/*", "src/a/b", false},
		{"src/*.ts", "src/a/b.ts", false},
		{"src/**/*.ts", "src/b.ts", true},
	} {
		if got := c.pattern.MatchPath(c.path); got != c.want {
			t.Errorf("%q on %q: got %v", c.pattern, c.path, got)
		}
	}
}
