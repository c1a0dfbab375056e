// Packs the binaries that GoReleaser left in dist/ as npm tarballs, in dist/npm: one for each platform, and the launcher.
// Run it from the project's root: node packaging/npm/pack.js
"use strict";
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const name = "jiro";
const out = path.resolve("dist", "npm");
const readJSON = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const { version } = readJSON("dist/metadata.json");

function pack(manifest, program, others) {
  const folder = path.join(out, manifest.name);
  fs.mkdirSync(folder, { recursive: true });
  for (const file of [program, "LICENSE", ...others]) fs.copyFileSync(file, path.join(folder, path.basename(file)));
  fs.chmodSync(path.join(folder, path.basename(program)), 0o755);
  fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify({ ...manifest, version, license: "MIT" }, null, 2) + "\n");
  execSync("npm pack --silent --pack-destination ..", { cwd: folder, stdio: "inherit" });
  fs.rmSync(folder, { recursive: true });
}

fs.rmSync(out, { recursive: true, force: true });
const optionalDependencies = {};
for (const binary of readJSON("dist/artifacts.json").filter((artifact) => artifact.type === "Binary")) {
  const os = binary.goos === "windows" ? "win32" : binary.goos;
  const cpu = binary.goarch === "amd64" ? "x64" : binary.goarch;
  const holder = `${name}-${os}-${cpu}`;
  optionalDependencies[holder] = version;
  // Yarn must unzip the package, since git's hooks run the file directly.
  pack({ name: holder, description: `The jiro binary for ${os} on ${cpu}`, os: [os], cpu: [cpu], preferUnplugged: true }, binary.path, []);
}
pack(
  { name, description: "Checks what git is about to record", bin: { jiro: "jiro.js" }, engines: { node: ">=26" }, optionalDependencies },
  path.join(__dirname, "jiro.js"),
  ["jiro.schema.json"],
);
