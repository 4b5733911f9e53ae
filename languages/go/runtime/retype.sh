#!/bin/sh
# Reads the compiler's messages, and prints the tests with each refused literal in the type that it asked for.
set -eu
# The compiler counts columns in bytes.
export LC_ALL=C

# From the right, so that no edit moves the place of the next.
sed -nE 's/^\.\/zzz_tested\.go:([0-9]+):([0-9]+): cannot use .*\) as ([][[:alnum:]_.*{}]+) value in .*/\1 \2 \3/p' | sort -k2,2nr |
    while read -r line column wanted; do
        at="${line}s/^(.{$((column - 1))})"
        case $wanted in
        rune | byte) printf '%s\n' "$at\"'\"/\\1'\\\\''/" "$at\"(([^\"\\\\]|\\\\.)*)\"/\\1'\\2'/" ;;
        *) printf '%s\n' "$at(\\[\\]|map\\[)[][a-z0-9]*(struct\\{\\})?\\{/\\1$wanted{/" ;;
        esac
        case $wanted in
        map*) ;;
        *\]rune | *\]byte)
            # Each text in turn becomes a character. No other argument starts with a brace, so this stops at the literal's end.
            at="${line}s/^(.{$((column - 1 + ${#wanted}))}(\\{|\\}+, \\{|'([^'\\]|\\\\.)+'(, )?)+)"
            printf '%s\n' ":at${line}_$column" "$at\"(([^\"\\]|\\\\.)+)\"/\\1'\\5'/" "tat${line}_$column"
            ;;
        esac
    done >retype.sed
sed -Ef retype.sed zzz_tested.go
