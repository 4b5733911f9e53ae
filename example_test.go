package tested_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"tested"
)

func ExampleEngine() {
	ctx := context.Background()
	engine := tested.NewEngine(tested.EngineConfig{})
	defer engine.Close(ctx)

	exercise, err := engine.Prepare(ctx, tested.ExerciseConfig{Dir: "exercise/simple-example"})
	if err != nil {
		log.Fatal(err)
	}
	defer exercise.Close()

	for _, name := range []string{"correct.py", "wrong.py"} {
		result := engine.Judge(ctx, exercise, tested.Submission{Source: "exercise/simple-example/" + name})
		fmt.Println(name, "is", result.Status)
	}
	// Output:
	// correct.py is correct
	// wrong.py is wrong
}

func ExampleJudge() {
	workdir, err := os.MkdirTemp("", "example-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(workdir)

	result := tested.Judge(context.Background(), tested.Config{
		Language:  "python",
		Resources: "exercise/simple-example",
		Suite:     "suite.yaml",
		Source:    "exercise/simple-example/wrong.py",
		Workdir:   workdir,
	})
	fmt.Println(result.Status)
	for _, context := range result.Groups[0].Contexts {
		testcase := context.Testcases[0]
		fmt.Println(testcase.Description.Text, "gave", testcase.Tests[0].Generated, "which is", testcase.Status)
	}
	// Output:
	// wrong
	// echo('hello') gave 'Hello' which is wrong
	// echo('two words') gave 'Two Words' which is wrong
	// echo('') gave '' which is correct
}
