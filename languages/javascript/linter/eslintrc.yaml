extends: eslint:recommended
env: {es2021: true, node: true}
parserOptions: {ecmaVersion: latest, sourceType: script}
rules:
  # The tests call what the submission itself does not.
  no-unused-vars: "off"
  no-var: warn
  semi: warn
