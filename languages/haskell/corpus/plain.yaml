compile: ["ghc -o program {{.Submission}}"]
run: ./program
