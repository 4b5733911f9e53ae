# Takes the system's headers and the harness out of gcc's messages. An error deep in
# a library's template is given the line of the submission that led to it.
function place(line) {
    match(line, /^[^:]+:[0-9]+:[0-9]+:/)
    return substr(line, 1, RLENGTH)
}

/^ +[0-9]* *(\+\+\+ )?\|/ {
    if (excerpt) print
    next
}
{ excerpt = 0 }
/^In file included from |^ +from |: (In |At )/ {
    cause = ""
    next
}
/:   (recursively )?required (from|by|for) |:   in .* expansion of / {
    if (index($0, submission ":") == 1 && cause == "") cause = place($0)
    next
}
/^\/.*: error: / {
    if (cause != "") $0 = cause substr($0, length(place($0)) + 1)
    print
    next
}
/^(\/|(\.\/)?tested_|<built-in>).*: (note|warning): |^ +inlined from |^compilation terminated/ { next }
{
    excerpt = 1
    print
}
