#!/bin/sh
# usage: build.sh GO MEMORY library PACKAGE…    compiles parts of the standard library into ./build
#        build.sh GO MEMORY program [LIBRARY]   compiles ./program, with the folder that "library" made
set -eu
go=$1 memory=$2 goal=$3
shift 3

export CGO_ENABLED=0 GOENV=off GOPROXY=off GOTOOLCHAIN=local GOWORK=off GOMAXPROCS=2
# Compiling the runtime takes more than a small limit allows, unless the collector knows of it.
export GOMEMLIMIT=$((memory / 2))
# In a new home folder, the go command would start a second process for its telemetry.
export XDG_CONFIG_HOME="$TMPDIR/config"
mkdir -p "$XDG_CONFIG_HOME/go/telemetry"
echo off >"$XDG_CONFIG_HOME/go/telemetry/mode"

build() {
    "$go" build -trimpath -buildvcs=false -gcflags=all=-dwarf=false "$@"
}

if [ "$goal" = library ]; then
    export GOCACHE="$PWD/build"
    build "$@"
    exit
fi

# Go writes to its cache, so it gets one of its own that links to what is there.
export GOCACHE="$TMPDIR/go-build"
if [ $# -gt 0 ] && [ ! -d "$GOCACHE" ]; then
    cp -Rs "$1/build" "$GOCACHE"
    rm -f "$GOCACHE/trim.txt"
fi
"$go" mod init tested 2>/dev/null
build -gcflags='tested=-dwarf=false -e' -ldflags='-s -w' -o program .
