# Exercises choose this name to save compiling, but one compilation costs less than interpreting each context.
version: 1
extends: haskell
title: Haskell (runhaskell)
