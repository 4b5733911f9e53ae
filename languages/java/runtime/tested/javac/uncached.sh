#!/bin/sh
# Stands in for Driver where no cache holds it compiled. Most submissions need
# no mending, so plain javac gets the first try, and Driver is built only if it
# may help.
#
# Usage: uncached.sh JAVA "JVM OPTIONS" "JAVAC OPTIONS" SUBMISSION FILE...
java=$1 jvm=$2 options=$3
shift 3

run_java() {
    # shellcheck disable=SC2086 # The options are lists of words.
    "$java" $jvm "$@"
}

run_javac() {
    # shellcheck disable=SC2086
    run_java com.sun.tools.javac.Main $options "$@"
}

# Files in folders are left for javac to find.
plain_javac() {
    submission=$1
    for file; do
        shift
        case $file in
        "$submission" | tested/*) set -- "$@" "$file" ;;
        */*) in_folders=yes ;;
        *) set -- "$@" "$file" ;;
        esac
    done
    run_javac -cp . "$@"
}

# A harness outside the submission's package might compile, and mean a class of the library.
if [ ! -f TestedContexts.java ] || ! grep -Eq '(^|\*/)[[:space:]]*package[[:space:]]' "$1"; then
    in_folders=
    if plain_javac "$@" >javac.log 2>&1; then
        cat javac.log
        exit 0
    fi
    if [ -z "$in_folders" ] && ! grep -Eq '^TestedContexts\.java:|should be declared in a file|duplicate class' javac.log; then
        cat javac.log
        exit 1
    fi
fi
# shellcheck disable=SC2086
run_java tested/javac/Bootstrap.java $options -cp . -- "$@"
