partially_accepted/downwards.py:
  score: 30
  secret:
    small: AC
    large: TLE
wrong_answer/even.py:
  sample: AC
run_time_error/below_root.py:
  secret:
    small:
      1-odd: AC
      2-square: RTE
