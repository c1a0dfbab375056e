package main

import (
	"os"

	"jiro/internal/guard"
)

// A guard's shims are links to the running binary, which in scenarios is this test binary. TestMain knows it only by
// the name "jiro", and under any other would run the tests again.
func init() {
	if session, _ := guard.Current(); session != nil && session.IsShim(os.Args[0]) {
		main()
	}
}
