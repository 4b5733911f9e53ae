#!/bin/sh
# usage: tested-newest-standard.sh COMPILER ARGUMENT…
# Compiles as C++23, as contests do, or as C++20 where g++ is older than 11.
compiler=$1
shift
case $("$compiler" -dumpversion) in
[0-9] | [0-9].* | 10 | 10.*) standard=gnu++2a ;;
*) standard=gnu++2b ;;
esac
exec "$compiler" -std=$standard "$@"
