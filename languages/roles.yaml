# The pack whose `check_host` runs `custom_check` oracles, whatever language the submission is in.
custom_check: python
