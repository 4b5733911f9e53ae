#!/bin/sh
# Usage: sh tested-rustc.sh RUSTC EDITION ARGUMENT...
# The edition "any" is 2021, or the one of a new Cargo project if the compiler asks for that.

rustc=$1 edition=$2
shift 2
[ "$edition" = any ] || exec "$rustc" --edition "$edition" "$@"

messages=$("$rustc" --edition 2021 "$@" 2>&1)
status=$?
case $status:$messages in
[1-9]*"only allowed in Rust 2024"*) exec "$rustc" --edition 2024 "$@" ;;
esac
printf '%s\n' "$messages"
exit "$status"
