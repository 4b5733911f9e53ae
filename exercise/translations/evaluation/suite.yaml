translations:
  describe: {en: describe, nl: beschrijf}
  leap: {en: leap year, nl: schrikkeljaar}
  common: {en: common year, nl: gewoon jaar}
tabs:
  - tab: !natural_language {en: Leap years, nl: Schrikkeljaren}
    testcases:
      # Bash has only text.
      - expression: "{{describe}}({{year}})"
        return: "{{kind}}"
        repeat:
          - {year: !programming_language {bash: "2024", default: 2024}, kind: "{{leap}}"}
          - {year: !programming_language {bash: "1900", default: 1900}, kind: "{{common}}"}
