#!/usr/bin/env node
// Starts this platform's binary. The hooks that `jiro install` writes call that binary, and never this file.
"use strict";
const { spawnSync } = require("node:child_process");
const { signals } = require("node:os").constants;

const args = process.argv.slice(2);

function fail(message) {
  process.stderr.write(`jiro: error: ${message}\n`);
  process.exit(2);
}

// A package's scripts also run where hooks make no sense: in an image being built, or in an unpacked archive.
function nothingToPrepare() {
  if (args.join(" ") !== "install" || !["prepare", "postinstall"].includes(process.env.npm_lifecycle_event)) return false;
  const git = spawnSync("git", ["rev-parse", "--git-dir"], { encoding: "utf8", env: { ...process.env, LC_ALL: "C" } });
  return git.error ? git.error.code === "ENOENT" : git.stderr.includes("not a git repository");
}

function findBinary() {
  const platform = `${process.platform}-${process.arch}`;
  const { name, optionalDependencies } = require("./package.json");
  const holder = `${name}-${platform}`;
  if (!(holder in optionalDependencies)) fail(`the npm package has no binary for ${platform}\n  build one with Go`);
  try {
    return require.resolve(`${holder}/${process.platform === "win32" ? "jiro.exe" : "jiro"}`);
  } catch {
    return fail(`the package ${holder}, which holds the binary, is missing\n  install again, without --omit=optional`);
  }
}

if (!nothingToPrepare()) {
  const run = spawnSync(findBinary(), args, { stdio: "inherit" });
  if (run.error) fail(run.error.message);
  process.exitCode = run.status ?? 128 + signals[run.signal];
}
