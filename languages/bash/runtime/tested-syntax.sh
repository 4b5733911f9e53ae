# shellcheck shell=bash
# Checks the syntax of a script with these options. Bash reads no further than an "exit", so anything may follow one.

script=$1
shift
read_so_far=
while IFS= read -r line; do
  read_so_far+=$line$'\n'
  if [[ $line =~ ^exit([[:space:]\;]|$) ]] && "$BASH" "$@" -n <<<"$read_so_far" 2>/dev/null; then
    exit 0
  fi
done <"$script"
exec "$BASH" "$@" -n "$script"
