#!/bin/sh
# Writes the class that a whole program starts in to "main-class": of those
# with a main method, the one that is named after the file $1 if there is one.
grep -rlF '([Ljava/lang/String;)V' classes | sort | while read -r file; do
    grep -q main "$file" || continue
    class=${file#classes/}
    class=${class%.class}
    case ${class##*/} in
    "${1%.*}" | "${1%.*}Kt") echo "1 $class" ;;
    *\$*) echo "3 $class" ;;
    *) echo "2 $class" ;;
    esac
done | sort | sed -n '1{s/^. //; s|/|.|g; p;}' >main-class
[ -s main-class ] || { echo "error: the program has no main function"; exit 1; }
