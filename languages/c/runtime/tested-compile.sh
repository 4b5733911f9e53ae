#!/bin/sh
# Usage: tested-compile.sh HARNESS SUBMISSION IMPLICIT_HEADER COMPILER FLAG...
# Compiles the harness, which includes the submission. Of a failure, it prints what is the student's.
harness=$1 submission=$2 implicit=$3
shift 3

fail() {
    awk -v submission="$submission" -f tested-errors.awk "$1" >&2
    exit 1
}

"$@" -include "$implicit" -c "$harness" 2>harness.log && exit

# A brace that is left open surfaces in the harness. Alone, the submission shows whether it is at fault.
log=harness.log
if grep -q "^$harness:.* error: " harness.log; then
    "$@" -include "$implicit" -fsyntax-only "$submission" 2>submission.log && fail harness.log
    log=submission.log
fi

# A valid program may define a name that the implicit headers have too, such as bool or y1.
if grep -Eq 'ambiguous|conflict|redecl|redefin|two or more data types|before numeric constant' "$log"; then
    if "$@" -fsyntax-only "$submission" 2>/dev/null; then
        "$@" -c "$harness" 2>harness.log && exit
        log=harness.log
    fi
fi
fail "$log"
