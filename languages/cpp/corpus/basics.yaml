- name: counts words in a map
  source: |
    #include <iomanip>
    #include <iostream>
    #include <map>
    using namespace std;
    int main() {
        map<string, int> counts;
        for (string word; cin >> word;) counts[word]++;
        for (auto [word, count] : counts) cout << left << setw(6) << word << count << endl;
    }
  runs: [{stdin: "b a b\nc\n"}, {}]
- name: reads lines after a number
  source: |
    #include <iostream>
    #include <limits>
    #include <sstream>
    int main() {
        int n;
        std::cin >> n;
        std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
        for (std::string line; n-- && std::getline(std::cin, line);) {
            std::istringstream fields(line);
            for (std::string field; std::getline(fields, field, ',');) std::cout << '[' << field << "]\n";
        }
    }
  runs: [{stdin: "2\na b,c\né\nunread\n"}]
- name: draws shapes
  source: |
    #include <cmath>
    #include <iostream>
    #include <memory>
    #include <vector>
    struct Shape { virtual double area() const = 0; virtual ~Shape() { std::cout << "gone\n"; } };
    struct Circle : Shape { double area() const override { return M_PI; } };
    int main() {
        std::vector<std::unique_ptr<Shape>> shapes;
        shapes.push_back(std::make_unique<Circle>());
        for (auto &shape : shapes) std::cout << shape->area() << '\n';
    }
  runs: [{}]
- name: searches deeply
  source: |
    #include <cstdio>
    #include <vector>
    std::vector<int> next_of;
    int depth(int at) { return at < 0 ? 0 : 1 + depth(next_of[at]); }
    int main() {
        for (int i = 0; i < 150000; i++) next_of.push_back(i - 1);
        printf("%d\n", depth(149999));
    }
  runs: [{}]
- name: reads a file
  files: {marks.txt: "12 15.5\n"}
  source: |
    #include <fstream>
    #include <iostream>
    int main(int argc, char *argv[]) {
        std::ifstream in(argv[1]);
        if (!in) { std::cerr << "cannot open\n"; return 2; }
        double sum = 0;
        for (double mark; in >> mark;) sum += mark;
        std::cout << std::fixed << sum << '\n';
    }
  runs: [{arguments: [marks.txt]}, {arguments: [absent]}]
- name: uses the exercise's class
  files:
    counter.hpp: "class Counter { int n = 0; public: int next(); };\n"
    counter.cpp: "#include \"counter.hpp\"\nint Counter::next() { return ++n; }\n"
  source: |
    #include <iostream>
    #include "counter.hpp"
    int main() { Counter counter; counter.next(); std::cout << counter.next() << '\n'; }
  runs: [{}]
- name: stops one short
  source: |
    #include <iostream>
    int main() { int n; std::cin >> n; for (int i = 1; i < n; i++) std::cout << i << '\n'; }
  right: |
    #include <iostream>
    int main() { int n; std::cin >> n; for (int i = 1; i <= n; i++) std::cout << i << '\n'; }
  runs: [{stdin: "3\n"}]
