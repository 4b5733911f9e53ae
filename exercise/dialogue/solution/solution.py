width = int(input("Width: "))
while width < 0:
    print("A width cannot be negative.")
    width = int(input("Width: "))
print("Area:", width * int(input("Height: ")))
