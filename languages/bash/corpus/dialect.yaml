# Options, traps and the script's own process.
- name: extended patterns
  source: |
    shopt -s extglob
    case $1 in
      ?(-)+([0-9])) echo "number ${1##+(0)}" ;;
      *.@(jpg|png)) echo picture ;;
    esac
  runs:
    - {arguments: ["007"]}
    - {arguments: [a.png]}
- name: notes after the exit
  source: |
    echo done
    exit 0
    Didn't get to the second part (sorry).
  runs: [{}]
- name: strict mode stops
  source: |
    set -euo pipefail
    echo before
    grep x /dev/null | sort
    echo after
  runs: [{}]
- name: unset variable
  source: |
    set -u
    echo "Hello $1"
  runs: [{}]
- name: cleans up on exit
  source: |
    file=$(mktemp)
    trap 'rm -f "$file"; echo "cleaned after $?"' EXIT
    cat > "$file"
    wc -l < "$file"
    exit 3
  runs:
    - {stdin: "a\nb\n"}
- name: names the failing line
  source: |
    trap 'echo "error on line $LINENO"' ERR
    true
    false
    echo end
  runs: [{}]
- name: guard calls main
  source: |
    main() { echo "main got $*"; }
    if [[ "${BASH_SOURCE[0]}" == "$0" ]]; then main "$@"; fi
  runs:
    - {arguments: [a, b]}
- name: calls itself
  source: |
    echo "$1"
    [ "$1" -gt 1 ] && exec bash "$0" $(($1 - 1))
    exit 0
  runs:
    - {arguments: ["3"]}
- name: sources a library
  source: |
    . "$(dirname "$0")/lib.sh"
    shout "$1"
  files: {lib.sh: "shout() { echo \"$1!\"; }\n"}
  runs:
    - {arguments: [hi]}
- name: background jobs
  source: |
    (exit 4) &
    wait $!
    echo "status $?"
    for n in 1 2; do echo "$n" > "part$n" & done
    wait
    cat part*
  runs: [{}]
- name: own descriptors
  source: |
    exec 3< names.txt 4> copy.txt
    while read -r -u 3 name; do read -r mark; echo "$name $mark" >&4; done
    exec 3<&- 4>&-
    cat copy.txt
  files: {names.txt: "Ada\nAlan\n"}
  runs:
    - {stdin: "18\n15\n"}
- name: file or standard input
  source: |
    [ -t 0 ] && echo terminal
    [ -p /dev/stdin ] && echo pipe
    sort -n "${1:-/dev/stdin}"
  runs:
    - {stdin: "10\n9\n"}
- name: aliases
  source: |
    shopt -s expand_aliases
    alias say='echo said'
    say hello
  runs: [{}]
- name: divides by zero
  source: |
    echo $((1 / $1))
    echo after
  runs:
    - {arguments: ["0"]}
- name: named pipe
  source: |
    rm -f channel
    mkfifo channel
    echo message > channel &
    cat channel
    rm channel
  runs: [{}]
- name: loses the status
  source: |
    grep -q x /dev/null
    echo searched
    exit $?
  right: |
    echo searched
    exit 1
  runs: [{}]
