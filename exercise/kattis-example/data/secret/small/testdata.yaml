on_reject: break
grader_flags: min
accept_score: 30
range: 0 30
