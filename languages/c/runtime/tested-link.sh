#!/bin/sh
# Usage: tested-link.sh SUBMISSION COMPILER ARGUMENT...
# Links the harness. If that leaves names undefined, the exercise's source file
# behind each header that the submission includes joins in.
submission=$1
shift

"$@" -lm 2>link.log && exit

given=$#
for header in *.h; do
    source=${header%.h}.${submission##*.}
    if [ "$source" != "$submission" ] && [ -f "$source" ] && grep -qF "\"$header\"" "$submission"; then
        set -- "$@" "./$source"
    fi
done
[ $# -gt "$given" ] && "$@" -lm 2>link.log && exit

# The linkers' spellings of "undefined reference" become that of a compiler's error.
sed -E -e '/: in function /d' -e '/^collect2: /d' -e 's/^[^ ]*ld(\.[a-z]+)?: //' \
    -e 's/^(.*:[0-9]+):(\([^)]*\):)? (error: )?undefined/\1: error: undefined/' link.log >&2
exit 1
