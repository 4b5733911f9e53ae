- tab: Mean
  points: 6
  unit_tests: {python: test_mean.py, java: MeanTest.java, javascript: mean.test.js}
