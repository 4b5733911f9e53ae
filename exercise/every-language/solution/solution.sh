#!/usr/bin/env bash

rot13() {
  printf '%s\n' "$1" | tr 'A-Za-z' 'N-ZA-Mn-za-m'
}

while IFS= read -r line; do
  rot13 "$line"
done
