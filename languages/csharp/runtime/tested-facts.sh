#!/bin/sh
# Reports the facts of some files, with the program from the cache, or else with one that it builds.
# Usage: sh tested-facts.sh DOTNET build                  only builds the program
#        sh tested-facts.sh DOTNET FOLDER DEFINE FILE...  FOLDER has the program, or is "none"

runtime=$(dirname "$0") dotnet=$1 folder=$2

csc() {
    /bin/sh "$runtime/tested-csc.sh" "$dotnet" "$@"
}

build_in() {
    csc "-out:\"$1/tested-facts.dll\"" -optimize -roslyn '-framework:*' \
        "$runtime/tested-facts.cs" "$runtime/tested-callees.cs" "$runtime/tested-roslyn.cs" >&2
}

if [ "$folder" = build ]; then
    build_in .
    exit
elif [ "$folder" = none ]; then
    folder=$TMPDIR
    build_in "$folder" || exit
fi
define=$3
shift 3
csc "-driver:$folder/tested-facts.dll" '-framework:*' "$define" -- "$runtime" "$@"
