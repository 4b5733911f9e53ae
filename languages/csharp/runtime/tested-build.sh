#!/bin/sh
# Compiles a harness with tested-driver.dll, which fits the tests to the submission.
# Usage: sh tested-build.sh DOTNET driver                      only builds the driver
#        sh tested-build.sh DOTNET HOW CLASS CSC_ARGUMENT...   HOW is the driver's folder, "build" or "if-needed"

dotnet=$1 how=$2

csc() {
    /bin/sh tested-csc.sh "$dotnet" "$@"
}

build_driver() {
    csc -out:tested-driver.dll -optimize -roslyn '-framework:*' tested-driver.cs tested-fitter.cs tested-roslyn.cs
}

if [ "$how" = driver ]; then
    build_driver
    exit
fi
export TESTED_CLASS="$3"
shift 3

# Building the driver takes as long as a harness does, and most harnesses fit as they are.
if [ "$how" = if-needed ]; then
    if messages=$(csc "$@"); then
        printf '%s\n' "$messages"
        exit
    fi
    errors=$(printf '%s\n' "$messages" | grep -v '): warning CS')
    # The driver can mend the tests, choose among several Mains, and run source generators.
    if ! printf '%s\n' "$errors" | grep -qE '^tested-contexts|error CS(0017|8795|0534)'; then
        printf '%s\n' "$errors"
        exit 1
    fi
fi
case $how in
build | if-needed) build_driver && how=$PWD || exit ;;
esac
csc "-driver:$how/tested-driver.dll" -generator:System.Text.RegularExpressions.Generator \
    -generator:System.Text.Json.SourceGeneration "$@"
