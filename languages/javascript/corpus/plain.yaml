# The programs in this folder are model-written.
run: node {{.Submission}}
