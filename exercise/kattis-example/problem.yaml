name: Two factors
type: scoring
validation: custom
limits:
  memory: 256
