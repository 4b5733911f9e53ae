- name: parameters of many types
  source: |
    package main

    import ("fmt"; "strings")

    type Matrix [][]float64

    func Trace(m Matrix) (sum float64) {
        for i, row := range m {
            sum += row[i]
        }
        return sum
    }

    func Dot(a [2]int64, b []uint8) int64 { return a[0]*int64(b[0]) + a[1]*int64(b[1]) }

    func Show(label string, letter rune, prices map[string]float32) {
        fmt.Println(strings.Count(label, string(letter)), prices)
    }
  calls:
    - expression: trace([[1, 2], [3, 4]])
    - expression: dot([1, 2], [3, 4])
    - statement: 'show("créé", "é", {"tea": 2})'
  driver: |
    func main() {
        fmt.Printf("%.1f\n---\n%d\n---\n", Trace(Matrix{{1, 2}, {3, 4}}), Dot([2]int64{1, 2}, []uint8{3, 4}))
        Show("créé", 'é', map[string]float32{"tea": 2})
        fmt.Println("---")
    }
- name: a stack with methods
  source: |
    package main

    import "fmt"

    var made int

    type Stack struct{ items []string }

    func NewStack() *Stack             { made++; return &Stack{} }
    func (s *Stack) Push(item string) { s.items = append(s.items, item) }
    func (s *Stack) Describe() string { return fmt.Sprint(made, s.items) }
  calls:
    - statement: stack = Stack()
    - statement: stack.push("a")
    - expression: stack.describe()
  driver: |
    func main() {
        stack := NewStack()
        stack.Push("a")
        fmt.Printf("---\n---\n%q\n---\n", stack.Describe())
    }
- name: own helpers with the library's names
  source: |
    package main

    import "fmt"

    func max(a, b int) int { return a + b - min(a, b) }
    func sort(pair []int)  { pair[0], pair[1] = min(pair[0], pair[1]), max(pair[0], pair[1]) }

    func Ordered(note string, pair []int) string {
        sort(pair)
        return fmt.Sprint(note, pair)
    }
  calls:
    - expression: ordered("not sort.Ints", [5, 2])
  driver: |
    func main() { fmt.Printf("%q\n---\n", Ordered("not sort.Ints", []int{5, 2})) }
- name: counts bytes for letters
  source: |
    package main

    import "fmt"

    func Letters(word string) { fmt.Println(len(word)) }
  right: |
    package main

    import "fmt"

    func Letters(word string) { fmt.Println(len([]rune(word))) }
  calls:
    - statement: letters("café")
  driver: |
    func main() { Letters("café"); fmt.Println("---") }
- name: a grid of letters
  source: |
    package main

    import "fmt"

    func Row(grid [][]rune, n int, end string) string { return fmt.Sprint(string(grid[n]), end) }
    func Word(letters []byte, end string) string      { return string(letters) + end }
  calls:
    - expression: row([["a"], ["é", ",", "}"]], 1, "!")
    - expression: word(["a", "b"], "c")
  driver: |
    func main() {
    	fmt.Printf("%q\n---\n%q\n---\n", Row([][]rune{{'a'}, {'é', ',', '}'}}, 1, "!"), Word([]byte{'a', 'b'}, "c"))
    }
