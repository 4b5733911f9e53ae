run: python3 -B {{.Submission}}
