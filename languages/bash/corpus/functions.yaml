# Functions that a suite calls.
- name: returns its output
  source: |
    initials() { local word; for word in $1; do printf '%s.' "${word:0:1}"; done; echo; }
  calls:
    - expression: initials("Ada King")
  driver: |
    echo "\"$(initials "Ada King")\""; echo ---
- name: returns text beyond ASCII
  source: |
    readonly LC_ALL=C status=fine
    price() { echo "€$1 $status"; }
  calls:
    - expression: price("5")
  driver: |
    echo "\"$(price 5)\""; echo ---
- name: recursion
  source: |
    factorial() { if (($1 < 2)); then echo 1; else echo $(($1 * $(factorial $(($1 - 1))))); fi; }
  calls:
    - statement: factorial("6")
  driver: |
    factorial 6; echo ---
- name: top-level declarations
  source: |
    declare -A ages=([Ada]=36)
    declare -i count=0
    add() { declare -gA ages; ages[$1]=$2; count+=1; echo "${#ages[@]} $count"; }
    replace() { declare -g count=7; echo "$count"; }
  calls:
    - statement: add("Alan", "41")
    - statement: replace()
  driver: |
    add Alan 41; echo ---; replace; echo ---
- name: usage names the script
  source: |
    program=$(basename "$0")
    usage() { echo "usage: $program, or ${0##*/} in ${FUNCNAME[0]}"; }
  calls:
    - statement: usage()
  driver: |
    usage; echo ---
- name: reads a file beside the script
  source: |
    here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
    show() { cat "$here/words.txt" "$(dirname "$0")/words.txt"; }
  files: {words.txt: "hello\n"}
  calls:
    - statement: show()
  driver: |
    show; echo ---
- name: no arguments at the top
  source: |
    given="$# ${1-none}"
    show() { echo "$given $BASH_SUBSHELL"; }
  calls:
    - statement: show()
  driver: |
    show; echo ---
- name: signals itself
  source: |
    ping() { trap 'echo pong' USR1; kill -USR1 $$; [[ $$ == "$BASHPID" ]] && echo same; }
  calls:
    - statement: ping()
  driver: |
    ping; echo ---
- name: stops at the first error
  source: |
    check() ( set -e; test -f "$1"; echo "found $1" )
    report() { check "$1"; echo "status $?"; }
  calls:
    - statement: report("absent")
  driver: |
    report absent; echo ---
- name: strict mode for the whole file
  conventions: native
  source: |
    set -euo pipefail
    count() { local n=0; echo start; ((n++)); echo "counted $n"; }
  calls:
    - statement: count()
  driver: |
    count; echo ---
- name: strict mode that holds
  source: |
    set -euo pipefail
    IFS=$'\n\t'
    join() { echo "$*" | paste -sd+; }
  calls:
    - expression: join("a", "b")
    - statement: join("c")
  driver: |
    echo "\"$(join a b)\""; echo ---; join c; echo ---
- name: error and return traps
  source: |
    work() {
      trap 'echo failed' ERR
      trap 'echo returned; trap - RETURN' RETURN
      false
      echo after
    }
  calls:
    - statement: work()
  driver: |
    work; echo ---
- name: names of built-in commands
  source: |
    read() { echo "reading $1"; }
    printf() { echo "own printf"; }
    exit() { echo "own exit"; }
    test() { read "$1"; }
  calls:
    - expression: test("a")
    - statement: test("b")
  driver: |
    echo "\"$(test a)\""; echo ---; test b; echo ---
- name: name of a program
  source: |
    sort() { echo "my sort of $1"; }
  calls:
    - statement: sort("x")
  driver: |
    sort x; echo ---
- name: extended patterns
  source: |
    shopt -s extglob
    kind() { case $1 in +([0-9])) echo number ;; *) echo text ;; esac; }
  calls:
    - statement: kind("12")
  driver: |
    kind 12; echo ---
- name: changes its surroundings
  source: |
    move() { echo "${LEVEL-unset} $OPTIND"; getopts a option -a; export LEVEL=2; mkdir -p inner; cd inner; }
    where() { echo "${PWD##*/} $LEVEL"; }
  calls:
    - statement: move()
    - statement: where()
  driver: |
    move; echo ---; where; echo ---
- name: waits for its jobs
  source: |
    both() { (exit 3) & wait $!; echo "$?"; true & wait; echo done; }
  calls:
    - statement: both()
  driver: |
    both; echo ---
- name: name reference
  source: |
    fill() { local -n target=$1; target=(x y); }
    show() { local items; fill items; echo "${items[*]}"; }
  calls:
    - expression: show()
  driver: |
    echo "\"$(show)\""; echo ---
- name: returns instead of printing
  source: |
    add() { return $(($1 + $2)); }
  right: |
    add() { echo $(($1 + $2)); }
  calls:
    - expression: add("1", "2")
  driver: |
    sum=$(add 1 2); status=$?
    echo "\"$sum\""; echo ---; exit "$status"
- name: forgets local
  source: |
    inner() { for i in 1 2; do :; done; }
    outer() { for i in a b; do inner; echo "$i"; done; }
  right: |
    outer() { printf '%s\n' a b; }
  calls:
    - statement: outer()
  driver: |
    outer; echo ---
