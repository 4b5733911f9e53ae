- tab: Rectangle
  testcases:
    - dialogue:
        - {prompt: "Width: ", input: "{{width}}"}
        - {input: "{{height}}"}  # any prompt will do
        - {output: "Area: {{area}}"}
      repeat:
        - [width, height, area]
        - [3, 4, 12]
        - [0, 7, 0]
    - dialogue:
        - {prompt: "Width: ", input: -1}
        - {output: A width cannot be negative.}
        - {prompt: "Width: ", input: 2}
        - {input: 5}
        - {output: "Area: 10"}
      example: true
