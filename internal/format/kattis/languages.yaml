# The format's language codes.
codes: [
  ada, algol68, apl, bash, c, cgmp, cobol, cpp, cppgmp, crystal, csharp, d, dart, elixir, erlang, forth, fortran, fsharp,
  gerbil, go, haskell, java, javaalgs4, javascript, julia, kotlin, lisp, lua, modula2, nim, objectivec, ocaml, octave, odin,
  pascal, perl, php, prolog, python2, python3, python3numpy, racket, ruby, rust, scala, simula, smalltalk, snobol, swift,
  typescript, visualbasic, zig,
]
# Those that are not the name of their pack.
packs:
  cgmp: c
  cppgmp: cpp
  javaalgs4: java
  python3: python
  python3numpy: python
# Languages that share their extension with another, and are told apart by a "#!" line.
by_shebang: [python2]
# What follows a file's stem in the name of its entry point.
entry_suffixes: ["", Kt]
# The endings of input validators that need a tool of their own.
validator_tools: {.ctd: checktestdata, .viva: VIVA}
# The endings of files that lie beside programs, and are none.
no_programs: [.h, .hh, .hpp, .md, .txt]
