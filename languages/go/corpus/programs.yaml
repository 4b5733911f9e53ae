- name: word frequencies
  source: |
    package main

    import ("bufio"; "fmt"; "maps"; "os"; "slices"; "strings")

    var scanner = bufio.NewScanner(os.Stdin)

    func main() {
        counts := map[string]int{}
        for scanner.Split(bufio.ScanWords); scanner.Scan(); {
            counts[strings.ToLower(scanner.Text())]++
        }
        out := bufio.NewWriter(os.Stdout)
        defer out.Flush()
        for _, word := range slices.Sorted(maps.Keys(counts)) {
            fmt.Fprintf(out, "%-5s%2d\n", word, counts[word])
        }
    }
  runs: [{stdin: "To be or\nnot to BÉ\n"}, {}]
- name: flags, a file and a fatal error
  source: |
    package main

    import ("flag"; "fmt"; "log"; "os"; "strings")

    var times = flag.Int("n", 1, "how often")

    func init() { flag.Parse() }

    func main() {
        text, err := os.ReadFile(flag.Arg(0))
        if err != nil {
            log.Fatal(err)
        }
        fmt.Print(strings.Repeat(string(text), *times))
    }
  files: {poem.txt: "one\n"}
  runs: [{arguments: [-n, "2", poem.txt]}, {arguments: [absent.txt]}, {arguments: [-x]}]
- name: counts its goroutines
  source: |
    package main

    import ("fmt"; "runtime")

    func main() {
        fmt.Println("before:", runtime.NumGoroutine())
        squares := make(chan int)
        for n := range 3 {
            go func() { squares <- n * n }()
        }
        fmt.Println("during:", runtime.NumGoroutine())
        fmt.Println(<-squares + <-squares + <-squares)
    }
  runs: [{}]
- name: a menu that calls main again
  source: |
    package main

    import "fmt"

    var rounds int

    func depth(n int) int {
        if n == 0 {
            return 0
        }
        return 1 + depth(n-1)
    }

    func main() {
        var n int
        if _, err := fmt.Scan(&n); err == nil {
            rounds++
            defer fmt.Println("leaving round", rounds)
            fmt.Println(depth(n), 10/n)
            main()
        }
    }
  runs: [{stdin: "1 1000000\n"}, {stdin: "2 0\n"}]
- name: a package of the exercise
  source: |
    package main

    import (
        "fmt"

        "course.example/week3/geometry"
    )

    func main() { fmt.Println(geometry.Area(side(), 3)) }
  files:
    go.mod: "module course.example/week3\n\ngo 1.22\n"
    side.go: "package main\n\nfunc side() int { return 4 }\n"
    geometry/area.go: "package geometry\n\nfunc Area(w, h int) int { return w * h }\n"
  runs: [{}]
- name: never closes its channel
  source: |
    package main

    import "fmt"

    func main() {
        numbers := make(chan int)
        go func() { numbers <- 1 }()
        for n := range numbers {
            fmt.Println(n)
        }
    }
  right: |
    package main

    import "fmt"

    func main() { fmt.Println(1) }
  runs: [{}]
