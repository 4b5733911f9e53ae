compile: ["gcc {{.Submission}} {{words .Sources}} -o program -lm"]
run: ./program
