package dsl_test

import (
	"fmt"
	"log"

	"tested/dsl"
)

func ExampleLoad() {
	suite, err := dsl.Load("../exercise/simple-example/suite.yaml")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(suite.Namespace(), suite.Tabs(), len(suite.Warnings()))
	// Output: submission [Echo] 0
}

func ExampleProblems() {
	_, err := dsl.Parse("suite.yaml", []byte(`
- tab: Sums
  testcases:
    - {expression: "add(1, 2", return: 3}
    - {expression: "add(2, 2)", retrun: 4}
`))
	for _, problem := range dsl.Problems(err) {
		fmt.Printf("line %d: %s\n", problem.Line, problem.Message)
	}
	// Output:
	// line 4: got the end, want "," or ")"
	// line 5: unknown key "retrun"; did you mean "return"?
}

func ExampleSuite_Supports() {
	suite, err := dsl.Parse("suite.yaml", []byte(`
- tab: Sets
  testcases:
    - {expression: "size({1, 2})", return: 2}
`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(suite.Supports("python"))
	fmt.Println(suite.Supports("bash"))
	// Output:
	// <nil>
	// suite.yaml:4:7: this testcase cannot be run in Bash: the language has no type set
}
