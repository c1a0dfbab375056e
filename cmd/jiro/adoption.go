package main

import "github.com/urfave/cli/v3"

func adoptionCommands() []*cli.Command { return nil }
