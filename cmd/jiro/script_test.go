package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"jiro/internal/scripttest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"jiro": main}) }

// TestScripts runs the scenarios in testdata/script, a folder for each area, against the real git on PATH.
func TestScripts(t *testing.T) {
	root := filepath.Join("..", "..", "testdata", "script")
	areas, err := os.ReadDir(root)
	if err != nil {
		t.Fatal(err)
	}
	for _, area := range areas {
		t.Run(area.Name(), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, scripttest.Params(filepath.Join(root, area.Name())))
		})
	}
}
