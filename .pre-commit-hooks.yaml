# For those who stay on pre-commit or prek. See docs/installing.md.
- id: jiro
  name: jiro
  description: Check what the staged change introduces. Builds jiro with Go.
  entry: jiro check --staged
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0"

- id: jiro-system
  name: jiro
  description: The same, with the jiro that is on PATH.
  entry: jiro check --staged
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0"

- id: jiro-files
  name: jiro, on whole files
  description: Check the given files whole, as `run --all-files` expects. Builds jiro with Go.
  entry: jiro check
  language: golang
  require_serial: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
