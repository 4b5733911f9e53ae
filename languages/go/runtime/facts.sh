#!/bin/sh
# Reports the facts of some files, with the program from the cache, or else with one that it builds.
# usage: facts.sh GO GOROOT MEMORY PARSER LIBRARY FILE…   PARSER and LIBRARY are the cache's folders, or "none"
set -eu
runtime=${0%/*} go=$1 root=$2 memory=$3 parser=$4 library=${5#none}
shift 5

if [ "$parser" = none ]; then
    parser=$TMPDIR
    cp -R "$runtime/internal" "$parser"
    (cd "$parser" && sh "$runtime/build.sh" "$go" "$memory" facts ${library:+"$library"})
fi
exec "$parser/facts" "$root" "$runtime/given" "$@"
