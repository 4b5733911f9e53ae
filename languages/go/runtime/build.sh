#!/bin/sh
# usage: build.sh GO MEMORY library PACKAGE…    compiles parts of the standard library into ./build
#        build.sh GO MEMORY program [LIBRARY]   compiles ./program, with the folder that "library" made
#        build.sh GO MEMORY operating [LIBRARY] does the same for tests that use operators or built-in functions
#        build.sh GO MEMORY facts [LIBRARY]     compiles ./facts from internal/facts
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

if [ "$goal" = facts ]; then
    # It runs too briefly to repay optimising what is not in the library yet.
    [ $# -gt 0 ] && fresh=go/... || fresh=all
    build -gcflags="$fresh=-dwarf=false -N -l" -ldflags='-s -w' -o facts internal/facts/*.go
    exit
fi

# The program's module is ours. That of the exercise becomes one that it depends on, so imports of its packages hold.
module=
if [ -f go.mod ]; then
    module=$(tr -d '"\r' <go.mod | sed -nE 's/^module[[:space:]]+([^[:space:]]+).*/\1/p')
    rm go.mod
fi
"$go" mod init tested 2>/dev/null
if [ -n "$module" ] && [ "$module" != tested ] && grep -qF "\"$module/" ./*.go; then
    mkdir .exercise
    cp -R ./*/ .exercise/
    "$go" -C .exercise mod init "$module" 2>/dev/null
    "$go" mod edit -require "$module@v0.0.0" -replace "$module=./.exercise"
fi

mkdir -p harness
mv internal/harness/*.go harness/
# Operators need math/big, which is slow to link, and calling a method by its name makes the linker keep them all.
[ "$goal" = operating ] || rm harness/operators.go harness/builtins.go

build_program() {
    build -gcflags='tested=-dwarf=false -e' -ldflags='-s -w' -o program . 2>&1
}

messages=$(build_program) && exit
# A suite does not know the types of the parameters, but the compiler has just named them.
case $messages in
*zzz_tested.go:*": cannot use "*)
    if printf '%s\n' "$messages" | sh retype.sh >retyped; then
        mv retyped zzz_tested.go
        build_program >/dev/null && exit
    fi
    ;;
esac
printf '%s\n' "$messages"
exit 1
