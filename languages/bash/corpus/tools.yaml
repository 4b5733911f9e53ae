# The usual programs.
- name: most frequent words
  source: |
    tr -cs 'a-z' '\n' | sort | uniq -c | sort -k1,1nr -k2 | head -n 2
  runs:
    - {stdin: "to be or not to be\n"}
- name: averages with awk
  source: |
    awk -F, 'NR > 1 { sum += $2 } END { printf "%.1f\n", sum / (NR - 1) }' "$1"
  files: {marks.csv: "name,mark\nAda,18\nAlan,15\n"}
  runs:
    - {arguments: [marks.csv]}
- name: edits with sed
  source: |
    cp list.txt copy.txt
    sed -i -E '/^#/d; s/(\w+) (\w+)/\2, \1/' copy.txt
    cat copy.txt
  files: {list.txt: "# names\nAda Lovelace\n"}
  runs: [{}]
- name: finds files
  source: |
    find docs -type f -name '*.txt' -print0 | sort -z | xargs -0 wc -l
  files: {docs/a b.txt: "1\n", docs/old/c.txt: "1\n2\n", docs/d.md: ""}
  runs: [{}]
- name: compares two lists
  source: |
    comm -12 <(tr ' ' '\n' <<< "$1" | sort) <(tr ' ' '\n' <<< "$2" | sort) | paste -sd,
  runs:
    - {arguments: [c a b, b d c]}
- name: permissions
  source: |
    echo 'echo generated' > tool.sh
    chmod 750 tool.sh
    stat -c '%a %s' tool.sh
    ./tool.sh
    ln -sf tool.sh link && readlink link
  runs: [{}]
- name: dates
  source: |
    date -u -d "$1 + 2 days" '+%F %j'
  runs:
    - {arguments: ["2024-02-28"]}
- name: stops an endless pipe
  source: |
    yes | head -n 2
    echo "${PIPESTATUS[*]}"
  runs: [{}]
- name: packs a folder
  source: |
    tar czf backup.tgz notes && tar tzf backup.tgz | sort
  files: {notes/a.txt: "a\n"}
  runs: [{}]
- name: skips sorting before uniq
  source: |
    uniq
  right: |
    sort -u
  runs:
    - {stdin: "a\nb\na\n"}
