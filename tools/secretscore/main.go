// Secretscore measures the secrets rules on generated files, each of which holds one planted secret or one look-alike.
//
//	go run ./tools/secretscore [-batch NAME] [-seed N] [-n N] [-v] [-betterleaks PATH]
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	batch := flag.String("batch", "unseen", "the file of templates in testdata, without .txt")
	seed := flag.Uint64("seed", 1, "the seed of the generator")
	count := flag.Int("n", 1000, "how many secrets to plant, and how many look-alikes")
	verbose := flag.Bool("v", false, "show each case that jiro gets wrong, and each secret that it only warns of")
	peer := flag.String("betterleaks", "", "also score the betterleaks at this path")
	flag.Parse()
	if err := run(*batch, *seed, *count, *verbose, *peer); err != nil {
		fmt.Fprintln(os.Stderr, "secretscore:", err)
		os.Exit(2)
	}
}

func run(batch string, seed uint64, count int, verbose bool, peer string) error {
	cases, err := generate(batch, seed, count)
	if err != nil {
		return err
	}
	verdicts, err := runJiro(cases)
	if err != nil {
		return err
	}
	for i, c := range cases {
		if verbose && c.planted != (verdicts[i] == blocked) {
			fmt.Printf("planted=%t %s %s %q\n", c.planted, verdicts[i], c.path, c.text)
		}
	}
	fmt.Println("jiro:       ", score(cases, verdicts))
	if peer == "" {
		return nil
	}
	if verdicts, err = runBetterleaks(peer, cases); err != nil {
		return err
	}
	fmt.Println("betterleaks:", score(cases, verdicts))
	return nil
}
