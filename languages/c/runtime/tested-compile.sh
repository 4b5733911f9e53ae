#!/bin/sh
# Usage: tested-compile.sh HARNESS SUBMISSION HEADER_FOLDER "DIALECT..." COMPILER FLAG...
# Compiles the harness, which includes the submission, in the first dialect that takes it,
# and prints the messages that are the student's. A dialect is a standard, perhaps with one of:
#   ,declared  a function must be declared before it is called
#   ,concepts  the harness needs concepts, which the standard lacks
#   ,NAME      the header tested_NAME.h comes first
harness=$1 submission=$2 headers=$3 dialects=$4
shift 4

compile() {
    case $dialect in
    *,declared) set -- "$@" -Werror=implicit-function-declaration ;;
    *,concepts) set -- "$@" -fconcepts ;;
    *,*) set -- "$@" -include "$headers/tested_${dialect#*,}.h" ;;
    esac
    "$@" "-std=${dialect%,*}"
}

show() {
    [ ! -s "$1" ] || awk -v submission="$submission" -f tested-errors.awk "$1" >&2
}

# Neither fewer headers nor an older standard can mend a submission whose first error is one of these.
hopeless='expected .*[;}].{1,3} (before|at end|after)| undeclared| was not declared| has no member named|: No such file'
hopeless="$hopeless|invalid conversion|cannot convert|too (few|many) arguments|is private|read-only"
# Unless it is about a word that a dialect reserves.
reserved='concept|requires|char8_t|typeof|numeric constant'

# Until the implicit headers have had their turn, any error may be for want of them.
case $dialects in
*,implicit*) headers_tried=false ;;
*) headers_tried=true ;;
esac

fewest=
for dialect in $dialects; do
    if compile "$@" -c "$harness" 2>harness.log; then
        show harness.log
        exit 0
    fi
    case $dialect in *,implicit) headers_tried=true ;; esac

    # A brace that is left open surfaces in the harness. Alone, the submission shows whether it is at fault.
    log=harness.log at_fault=true
    if grep ' error: ' harness.log | grep -qv "^$submission:"; then
        if compile "$@" -fsyntax-only "$submission" 2>submission.log; then at_fault=false; else log=submission.log; fi
    fi

    # The dialect that comes closest is the one that the student meant.
    errors=$(grep -c ' error: ' "$log")
    if $at_fault; then errors=$((errors + 1000000)); fi
    if [ "$errors" -le "${fewest:-$errors}" ]; then
        fewest=$errors
        cp "$log" closest.log
    fi

    # C++17 goes first only on the chance that the submission needs nothing newer.
    case $dialects in "$dialect "*) case $dialect in gnu++17*) continue ;; esac ;; esac
    if ! $headers_tried; then
        continue
    elif $at_fault; then
        grep -m 1 ' error: ' "$log" | grep -Ev "$reserved" | grep -Eq "$hopeless" && break
    else
        grep -q 'reference to .* is ambiguous' "$log" || break
    fi
done
show closest.log
exit 1
