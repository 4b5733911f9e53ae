#!/bin/sh
# Usage: tested-link.sh SUBMISSION "STANDARD..." RUNTIME_OBJECT COMPILER FLAG...
# Links the harness. If that leaves names undefined, the exercise's source file behind
# each header that the submission includes joins in, and so on for those files' headers.
submission=$1 standards=$2 runtime=$3
shift 3

link() {
    "$@" -Wl,--wrap=main -pthread -o tested_harness "$runtime" tested_harness.o -lm -ldl 2>link.log
}

link "$@" && exit

# Prints the sources behind a file's headers, one a line.
sources_behind() {
    "$compiler" -E -H -o /dev/null "$1" 2>&1 | sed -nE "s#^\.+ (\./)?([^/].*)\.(h|hpp)\$#\2.${submission##*.}#p"
}

compiler=$1 given=$#
echo "$submission" >joined.txt
# The list grows while it is read.
# shellcheck disable=SC2094
while IFS= read -r file; do
    [ "$file" = "$submission" ] || set -- "$@" "./$file"
    sources_behind "$file" | while IFS= read -r source; do
        if [ -f "$source" ] && ! grep -qxF "$source" joined.txt; then echo "$source" >>joined.txt; fi
    done
done <joined.txt

if [ $# -gt "$given" ]; then
    for standard in $standards; do
        link "$@" "-std=$standard" && exit
        grep -q '^collect2: ' link.log && break
    done
fi

# The linkers' spellings of "undefined reference" become that of a compiler's error.
sed -E -e '/: in function /d' -e '/^collect2: /d' -e 's/^[^ ]*ld(\.[a-z]+)?: //' \
    -e 's/^(.*:[0-9]+):(\([^)]*\):)? (error: )?undefined/\1: error: undefined/' link.log >&2
exit 1
