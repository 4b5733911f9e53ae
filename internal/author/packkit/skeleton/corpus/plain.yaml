# TO DO: give the commands with which a person builds and runs a file by hand.
compile: []
run: "@NAME@ {{.Submission}}"
