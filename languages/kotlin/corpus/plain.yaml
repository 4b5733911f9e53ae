# The compiler writes the class that has main into the jar's manifest.
compile: ["kotlinc -J-XX:TieredStopAtLevel=1 {{.Submission}} {{words .Sources}} -include-runtime -d program.jar"]
run: java -jar program.jar
