version: 1
extends: python
