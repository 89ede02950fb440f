#!/usr/bin/env bash
# Runs the shell examples of the README ($1) in an empty folder, with the programs in $2.
set -euo pipefail
commands=$(sed -n '/^```sh$/,/^```$/{/^```/!p}' "$1")
[[ $commands == *"voxclass segment"* ]]
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
PATH=$2:$PATH bash -euxc "$commands"
