#!/usr/bin/env bash
# Two types of one name in one namespace link without complaint, and then corrupt each other's memory.
set -euo pipefail

find include src apps -name '*.h' -exec awk '
  /^namespace [a-z]/ { space = $2 }
  /^(struct|class) [A-Za-z]+( :.*)?$/ && seen[space, $2]++ { print FILENAME ": a second " space "::" $2; found = 1 }
  END { exit found }' {} +
