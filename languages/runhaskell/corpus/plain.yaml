run: runghc {{.Submission}}
