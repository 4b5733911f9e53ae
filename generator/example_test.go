package generator_test

import (
	"fmt"
	"log"

	"tested/generator"
)

func Example() {
	java, err := generator.New("java", "bank")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(java.Statement(`total_of([1, 2], "euro")`))
	fmt.Println(java.Name(generator.Function, "total_of"), java.Name(generator.Class, "savings_account"))
	fmt.Println(java.Type(generator.Type{Name: "list", Of: []generator.Type{{Name: "integer"}}}))
	// Output:
	// Bank.totalOf(List.of(1, 2), "euro") <nil>
	// totalOf SavingsAccount
	// List<Integer> <nil>
}

func ExampleGenerator_Statement() {
	for _, language := range []string{"python", "javascript", "bash"} {
		g, err := generator.New(language, "")
		if err != nil {
			log.Fatal(err)
		}
		if code, err := g.Statement(`{"a", None}`); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(code)
		}
	}
	// Output:
	// {'a', None}
	// new Set(["a", null])
	// {"a", None}: the language has no type set
}
