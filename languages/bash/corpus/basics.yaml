# The scripts of a first course. All programs of the corpus are model-written.
- name: greets by name
  source: |
    #!/bin/bash
    read -r -p "Name? " name
    echo "Hello, ${name:-stranger}!"
  runs:
    - {stdin: "Ada Lovelace\n"}
    - {}
- name: sums its arguments
  source: |
    total=0
    for number; do
      ((total += number))
    done
    echo "$# numbers: $total"
  runs:
    - {arguments: ["1", "-2", "30"]}
- name: usage message
  source: |
    if (($# != 1)); then
      echo "Usage: $(basename "$0") FILE" >&2
      exit 2
    fi
    [ -r "$1" ] || { echo "$0: cannot read $1"; exit 1; }
  runs:
    - {}
    - {arguments: [absent]}
- name: getopts
  source: |
    times=1
    while getopts ":n:u" option; do
      case $option in
        n) times=$OPTARG ;;
        u) upper=yes ;;
        \?) echo "unknown option -$OPTARG"; exit 1 ;;
      esac
    done
    shift $((OPTIND - 1))
    for ((i = 0; i < times; i++)); do [[ $upper ]] && echo "${1^^}" || echo "$1"; done
  runs:
    - {arguments: [-un, "2", word]}
    - {arguments: [-x]}
- name: numbers the lines
  source: |
    while IFS= read -r line || [[ -n $line ]]; do
      printf '%3d %s\n' $((++n)) "$line"
    done
  runs:
    - {stdin: "a\n  b\\c\n"}
- name: splits fields
  source: |
    while IFS=: read -r user _ id rest; do
      [ "$id" -ge 1000 ] && echo "$user ${rest##*:}"
    done < users.txt
  files: {users.txt: "root:x:0:0:/bin/sh\nada:x:1000:1000:/bin/bash\n"}
  runs: [{}]
- name: parameter expansion
  source: |
    path=$1
    echo "${path%/*} ${path##*/} ${path%.*} ${#path} ${path:1:3} ${path//o/0}"
  runs:
    - {arguments: [/home/root/notes.tar.gz]}
- name: arrays
  source: |
    mapfile -t lines
    lines+=("last one")
    unset 'lines[0]'
    echo "${#lines[@]} ${!lines[*]} ${lines[-1]}"
  runs:
    - {stdin: "a\nb\n"}
- name: counts with an associative array
  source: |
    declare -A count
    for word in $(cat); do ((count[$word]++)); done
    for word in "${!count[@]}"; do echo "$word ${count[$word]}"; done | sort
  runs:
    - {stdin: "to be or not to be\n"}
- name: matches a pattern
  source: |
    if [[ $1 =~ ^([0-9]{4})-([0-9]{2})$ ]]; then
      echo "month $((10#${BASH_REMATCH[2]})) of ${BASH_REMATCH[1]}"
    fi
  runs:
    - {arguments: [2024-09]}
- name: here documents
  source: |
    cat <<END
    Dear $1, you owe $((6 * 7)) euro.
    exit 1
    END
    cat <<'END'
    It's $literal.
    END
    tr a-z A-Z <<< "$1"
  runs:
    - {arguments: [Ada]}
- name: menu
  source: |
    select fruit in apple pear; do
      echo "$REPLY is $fruit"
      break
    done
  runs:
    - {stdin: "2\n"}
- name: braces and globs
  source: |
    touch file{1..3}.txt
    shopt -s nullglob
    echo *.txt *.none {a,b}{1,2}
  runs: [{}]
- name: counts characters
  source: |
    read -r word
    echo "$word" | tr -d a
    printf '%s' "$word" | wc -c
  runs:
    - {stdin: "café\n"}
- name: counts in a pipeline
  source: |
    count=0
    cat | while read -r _; do count=$((count + 1)); done
    echo "$count"
  right: |
    grep -c ''
  runs:
    - {stdin: "a\nb\n"}
- name: compares numbers as text
  source: |
    if [[ $1 > $2 ]]; then echo "$1"; else echo "$2"; fi
  right: |
    echo $(($1 > $2 ? $1 : $2))
  runs:
    - {arguments: ["9", "10"]}
- name: forgets the quotes
  source: |
    echo $1
  right: |
    echo "$1"
  runs:
    - {arguments: ["a   b"]}
- name: spaces around an assignment
  source: |
    total = 5
    echo "total $total"
  right: |
    echo "total 5"
  runs: [{}]
