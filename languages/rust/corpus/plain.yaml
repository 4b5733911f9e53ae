# The edition is that of `cargo new`.
compile: ["rustc --edition 2024 -o program {{.Submission}}"]
run: ./program
