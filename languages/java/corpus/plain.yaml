# Without a file name of its own, a program starts in Submission. A file in a package's folder starts in that package.
compile: ["javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d classes {{.Submission}} {{words .Sources}}"]
run: java -XX:TieredStopAtLevel=1 -cp classes:. {{.Submission | trimSuffix ".java" | replace "/" "."}}
