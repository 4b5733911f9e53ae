- tab: Titles
  contexts:
    - testcases:
        - statement: shelf = Shelf(["Ulysses", "Emma", "Dune"])
        - statement: titles = shelf.titles()
        - expression: titles[0] + " to " + titles[-1]
          return: Dune to Ulysses
        - expression: 'shelf.select(lambda title: title[0] == "E" or title[-1] == "e")'
          return: [Dune, Emma]
        - expression: shelf.`to_CSV`()
          return: Dune,Emma,Ulysses
- tab: Shelves
  testcases:
    - expression: Shelf.CAPACITY
      return: 20
    - expression: Shelf.needed(2 * Shelf.CAPACITY + 1)
      return: 3
    - expression: Shelf.needed(40) <= 40 / Shelf.CAPACITY
      return: true
