compile: ["g++ {{.Submission}} {{words .Sources}} -o program"]
run: ./program
