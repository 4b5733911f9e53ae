#!/bin/sh
# Builds and starts the resident Checkstyle. Only Checkstyle's launcher knows where its jars are.
# Usage: start.sh CHECKSTYLE JAVA
set -e
checkstyle=$1 java=$2

jars=$(JDK_JAVA_OPTIONS=-XshowSettings:properties "$checkstyle" --version 2>&1 |
    sed -n -e 's/^ *java\.class\.path = //p' -e 's/^        \(.*\.jar\) *$/\1/p' | tr '\n' :)
"$java" com.sun.tools.javac.Main -proc:none -nowarn -cp "$jars." -d classes tested/checkstyle/Resident.java
exec "$java" -cp "${jars}classes" tested.checkstyle.Resident
