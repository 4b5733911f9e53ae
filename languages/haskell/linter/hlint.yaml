# HLint's built-in hints. Without this file it would look for one in the folders above.
[]
