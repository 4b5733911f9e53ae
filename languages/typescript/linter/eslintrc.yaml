extends: plugin:@typescript-eslint/recommended
parser: "@typescript-eslint/parser"
plugins: ["@typescript-eslint"]
env: {es2021: true, node: true}
parserOptions: {ecmaVersion: latest, sourceType: module}
rules:
  "@typescript-eslint/no-unused-expressions": "off"
  no-var: warn
  semi: warn
