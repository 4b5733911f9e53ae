#!/bin/sh
# Runs vet on the Go files in this folder. `go vet` would first analyse all that they import.
# usage: vet.sh GO whole|bare [LIBRARY]   "bare" says that the submission lacks a package clause
set -eu
go=$1 form=$2 library=${3-}

export CGO_ENABLED=0 GOENV=off GOPROXY=off GOTOOLCHAIN=local GOWORK=off GOMAXPROCS=2 GOMEMLIMIT=200MiB
export GOCACHE="$PWD/.build" XDG_CONFIG_HOME="$PWD/.config"
mkdir -p "$XDG_CONFIG_HOME/go/telemetry"
echo off >"$XDG_CONFIG_HOME/go/telemetry/mode"
if [ -n "$library" ] && [ ! -d "$GOCACHE" ]; then
    cp -Rs "$library/build" "$GOCACHE"
    rm -f "$GOCACHE/trim.txt"
fi

# The linter may be stopped and started again, so the original stays.
if [ "$form" = bare ]; then
    [ -f submission.txt ] || cp submission.go submission.txt
    printf 'package main\n//line submission.go:1:1\n' | cat - submission.txt >submission.go
fi

# The flags are those with which the library was built.
exports=$("$go" list -e -export -deps -trimpath -buildvcs=false -gcflags=all=-dwarf=false \
    -f '{{if and .Standard .Export}}{{printf "%q: %q," .ImportPath .Export}}{{end}}' ./*.go)
imports=$(printf '%s\n' "$exports" | sed -E 's/^("[^"]*").*/\1: \1,/')
files=$(printf '"%s",' ./*.go)

# What does not compile is for the compiler to tell.
cat >vet.cfg <<END
{
  "ID": "main", "ImportPath": "main", "Compiler": "gc", "GoFiles": [${files%,}],
  "ImportMap": {${imports%,}}, "PackageFile": {${exports%,}},
  "VetxOutput": "facts", "SucceedOnTypecheckFailure": true
}
END
# Vet ends with 1 both for a finding and for a failure, which it starts with its name.
messages=$("$go" tool vet vet.cfg 2>&1) || true
printf '%s\n' "$messages" >&2
! printf '%s\n' "$messages" | grep -qE '^(vet|go|panic): '
