# The format's language codes that are not the name of their pack.
packs:
  cgmp: c
  cppgmp: cpp
  javaalgs4: java
  python3: python
  python3numpy: python
# Languages that share their extension with another, and are told apart by a "#!" line.
by_shebang: [python2]
