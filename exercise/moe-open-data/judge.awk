# Reads the input, the best answer and the contestant's. More coins than needed earn half the points.
function say(text) { print text > "/dev/stderr" }

FILENAME ~ /\.in$/ && FNR == 1 { amount = $1 }
FILENAME ~ /\.in$/ && FNR == 2 { for (i = 1; i <= NF; i++) exists[$i] = 1 }
FILENAME ~ /\.ok$/ { fewest += NF }
FILENAME ~ /\.out$/ { for (i = 1; i <= NF; i++) { paid += $i; count++; if (!($i in exists)) forged = 1 } }

END {
    if (forged) { say("No such coin"); exit 1 }
    if (paid != amount) { say("Wrong amount"); exit 1 }
    if (count > fewest) { say("Fewer coins would do"); print ENVIRON["POINTS_PER_TEST"] / 2 > points }
}
