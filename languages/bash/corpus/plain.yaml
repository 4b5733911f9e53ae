run: bash {{.Submission}}
