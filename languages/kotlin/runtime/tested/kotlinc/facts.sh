#!/bin/sh
# Compiles Facts where no cache holds it, and then runs it.
# Usage: facts.sh JAVA "JVM OPTIONS" COMPILER_JAR FILE...
java=$1 jvm=$2 jar=$3
shift 3

# shellcheck disable=SC2086 # The options are a list of words.
"$java" $jvm com.sun.tools.javac.Main -encoding UTF-8 -proc:none -d "$TMPDIR" -cp "$jar" "${0%/*}/Facts.java" "${0%/*}/Declarations.java" >&2 &&
    exec "$java" $jvm -cp "$jar:$TMPDIR" tested.kotlinc.Facts "$@"
