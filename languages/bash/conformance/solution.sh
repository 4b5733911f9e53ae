#!/usr/bin/env bash
# The solution to the conformance suite; see docs/pack-kit.md. A function returns what it prints.

export GREETING=hello
count=0

echo_text() { printf '%s' "$1"; }
echo_string() { echo_text "$1"; }
echo_char() { echo_text "$1"; }
join_texts() { echo_text "$1$2"; }
greet() { echo_text "hello ${1-world}"; }

write_text() { printf '%s\n' "$1"; }
write_error() { write_text "$1" >&2; }
write_count() { write_text $((++count)); }
write_file_line() { copy_line <"$1"; }

ask_line() {
  local line
  IFS= read -r -p "$1" line
  write_text "$line"
}

copy_line() {
  local line
  IFS= read -r line
  write_text "$line"
}

exit_now() {
  write_text leaving
  exit 3
}

case ${1-} in
list) printf '%s\n' "${@:2}" ;;
copy) cat ;;
count) write_count ;;
exit) exit_now ;;
esac
