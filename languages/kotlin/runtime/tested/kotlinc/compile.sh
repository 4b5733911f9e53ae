#!/bin/sh
# Runs the compiler's command, which starts with java. If a literal of the
# harness has not the type that its parameter asks for, it converts that and
# compiles once more.
"$@" >kotlinc.log 2>&1
status=$?
if [ $status != 0 ] && grep -q '^TestedContexts\.kt:.* type mismatch' kotlinc.log &&
    "$1" -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Xmx96m tested/kotlinc/Mismatches.java kotlinc.log TestedContexts.kt; then
    exec "$@" tested/kotlinc/Fit.kt
fi
cat kotlinc.log
exit $status
