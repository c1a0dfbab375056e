package main

import (
	"context"
	"runtime/debug"

	"github.com/urfave/cli/v3"
)

// version is set by the release build.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

func versionCommand() *cli.Command {
	return &cli.Command{
		Name: "version", Usage: "print jiro's version",
		Action: func(context.Context, *cli.Command) error { return say("jiro " + currentVersion()) },
	}
}
