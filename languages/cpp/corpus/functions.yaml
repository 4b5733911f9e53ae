- name: takes containers of its own choice
  source: |
    #include <array>
    #include <deque>
    #include <iostream>
    #include <queue>
    #include <unordered_map>
    #include <unordered_set>
    #include <vector>
    using namespace std;
    int corner(vector<vector<int>> &grid) { return grid.back().back(); }
    double last(const deque<double> &all) { return all.back(); }
    int look_up(unordered_map<string, vector<short>> table, const char *key) { return table[key][0]; }
    int sizes(unordered_set<char> letters, array<unsigned, 2> two, vector<string> &&none) { return letters.size() + two[1] + none.size(); }
    int best(priority_queue<int> all, const vector<pair<string, int>> &more) { return all.top() + more[0].second; }
  calls:
    - expression: corner([[1], [2, 3]])
    - expression: last([1, 2.5])
    - expression: 'look_up({"a": [4], "b": []}, "a")'
    - expression: 'sizes({"x", "y"}, [1, 2], [])'
    - expression: 'best([1, 9, 2], [("a", 1)])'
  driver: |
    int main() {
        vector<vector<int>> grid{{1}, {2, 3}};
        priority_queue<int> all;
        all.push(9);
        cout << corner(grid) << "\n---\n" << last({1, 2.5}) << "\n---\n" << look_up({{"a", {4}}}, "a") << "\n---\n"
             << sizes({'x', 'y'}, {1, 2}, {}) << "\n---\n" << best(all, {{"a", 1}}) << "\n---\n";
    }
- name: takes built-in arrays
  source: |
    #include <iostream>
    int sum(const int values[], int n) { return n ? values[n - 1] + sum(values, n - 1) : 0; }
    int trace(int matrix[][2], size_t n) { return matrix[0][0] + matrix[n - 1][n - 1]; }
    char *capital(char *word) { *word -= 32; return word; }
    bool is_vowel(char c) { return c == 'a'; }
    int initial(const char *words[], int a, int b, int c, const char *d) { return words[a + b + c][0] + *d; }
  calls:
    - expression: sum([1, 2, 3], 3)
    - expression: trace([[1, 2], [3, 4]], 2)
    - expression: capital("word")
    - expression: is_vowel("a")
    - expression: initial(["x", "y"], 0, 0, 1, "a")
  driver: |
    int main() {
        int values[] = {1, 2, 3}, matrix[2][2] = {{1, 2}, {3, 4}};
        char word[] = "word";
        const char *words[] = {"x", "y"};
        std::cout << sum(values, 3) << "\n---\n" << trace(matrix, 2) << "\n---\n\"" << capital(word) << "\"\n---\n"
                  << (is_vowel('a') ? "True" : "False") << "\n---\n" << initial(words, 0, 0, 1, "a") << "\n---\n";
    }
- name: has overloads
  source: |
    #include <iostream>
    #include <vector>
    using namespace std;
    int kind(int) { return 1; }
    int kind(long long) { return 2; }
    int kind(double) { return 3; }
    int kind(bool) { return 4; }
    int kind(const char *) { return 5; }
    int kind(const vector<int> &) { return 6; }
    int kind(const vector<double> &) { return 7; }
  calls:
    - expression: kind(1)
    - expression: kind(5000000000)
    - expression: kind(1.5)
    - expression: kind(True)
    - expression: kind("a")
    - expression: kind([1])
    - expression: kind([1.5])
  driver: |
    int main() {
        for (int n : {kind(1), kind(5000000000LL), kind(1.5), kind(true), kind("a"), kind(vector{1}), kind(vector{1.5})}) cout << n << "\n---\n";
    }
- name: has templates
  source: |
    #include <iostream>
    #include <vector>
    using namespace std;
    template <typename T> int count(vector<T> &all, const T &wanted) { int n = 0; for (T &x : all) n += x == wanted; return n; }
    template <typename T> T sum(const vector<T> &all) { T total = 0; for (T x : all) total += x; return total; }
    template <typename T> int rank_of(T) { return 0; }
    int rank_of(int) { return 1; }
  calls:
    - expression: count([1, 2, 1], 1)
    - expression: count([], "a")
    - expression: sum([])
    - expression: rank_of(3)
  driver: |
    int main() {
        vector<int> numbers{1, 2, 1};
        vector<string> none;
        for (int n : {count(numbers, 1), count(none, string("a")), sum(vector<int>()), rank_of(3)}) cout << n << "\n---\n";
    }
- name: has a class
  source: |
    #include <iostream>
    #include <vector>
    class Scores {
        std::vector<int> all;
        const char *title;
    public:
        Scores(const char *name, std::vector<int> first) : all(first), title(name) {}
        Scores(int n) : all(n), title("") {}
        Scores &add(int n) { all.push_back(n); return *this; }
        Scores &add(const std::vector<int> &more) { for (int n : more) add(n); return *this; }
        int size(int extra = 0) const { return all.size() + extra; }
        const char *name() const { return title; }
        static int first(std::vector<short> &all) { return all[0]; }
    };
  calls:
    - expression: Scores("a", [1, 2]).add([3, 4]).add(5).size()
    - expression: Scores("title", []).name()
    - expression: Scores.first([8])
  driver: |
    int main() {
        std::vector<short> eight{8};
        std::cout << Scores("a", {1, 2}).add({3, 4}).add(5).size() << "\n---\n\"" << Scores("title", {}).name() << "\"\n---\n"
                  << Scores::first(eight) << "\n---\n";
    }
- name: has names of the standard library
  source: |
    #include <algorithm>
    #include <iostream>
    #include <math.h>
    using namespace std;
    int pow(int base, int n) { return n ? base * pow(base, n - 1) : 1; }
    int max(int a, int b) { return a > b ? a : b; }
    const double &min(const double &a, const double &b) { return a < b ? a : b; }
    int size(string text) { return text.size() + 100; }
    int stoi(const char *) { return -1; }
  calls:
    - expression: pow(2, 3)
    - expression: max(2, 3)
    - expression: min(2.5, 3)
    - expression: size("ab")
    - expression: stoi("5")
  driver: |
    int main() {
        cout << pow(2, 3) << "\n---\n" << max(2, 3) << "\n---\n" << ::min(2.5, 3) << "\n---\n" << ::size("ab") << "\n---\n" << stoi("5") << "\n---\n";
    }
- name: has a friend and a lambda
  source: |
    #include <iostream>
    struct Money {
        int cents;
        Money(int n) : cents(n) {}
        friend int euros(const Money &money) { return money.cents / 100; }
    };
    auto twice = [](int n) { return 2 * n; };
  calls: [{expression: euros(Money(250))}, {expression: twice(4)}]
  driver: |
    int main() { std::cout << euros(Money(250)) << "\n---\n" << twice(4) << "\n---\n"; }
- name: has a wrong gcd
  source: |
    #include <iostream>
    #include <numeric>
    using namespace std;
    int gcd(int a, int b) { return b ? gcd(b, a / b) : a; }
  right: |
    #include <iostream>
    using namespace std;
    int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
  calls: [{expression: "gcd(12, 18)"}]
  driver: |
    int main() { cout << gcd(12, 18) << "\n---\n"; }
- name: has a wrong abs
  source: |
    #include <iostream>
    int abs(int n) { return n; }
  right: |
    #include <iostream>
    int abs(int n) { return n < 0 ? -n : n; }
  calls: [{expression: abs(-3)}]
  driver: |
    int main() { int (*own)(int) = abs; std::cout << own(-3) << "\n---\n"; }
- name: has a wrong to_string
  source: |
    #include <iostream>
    using namespace std;
    string to_string(short n) { return string(1, '0' + n % 10); }
  right: |
    #include <iostream>
    using namespace std;
    string to_string(short n) { return (n > 9 ? ::to_string(n / 10) : "") + char('0' + n % 10); }
  calls: [{expression: to_string(42)}]
  driver: |
    int main() { cout << '"' << ::to_string(42) << "\"\n---\n"; }
- name: passes an overloaded function
  source: |
    #include <iostream>
    #include <vector>
    using namespace std;
    enum Step { small = 1 };
    int total = 0;
    int twice(int n) { return 2 * n; }
    double twice(double x) { return -x; }
    template <class T> T square(T x) { return x * x; }
    int negated(int n) { return -n; }
    struct Maths {
        static const int limit = 7;
        static int half(int n) { return n / 2; }
        static double half(double x) { return x / 2; }
    };
    int apply(int (*f)(int), int n) { return f(n); }
    double on_real(double (&f)(double), double x) { return f(x); }
    int sum_with(const vector<int> &all, int f(int)) { return f(all[0]) + f(all[1]); }
    template <class F> int again(F f, int n) { return f(f(n)); }
    int add_to(int &sum, const int &n) { return sum += n; }
  calls:
    - expression: apply(twice, 3)
    - expression: on_real(twice, 1.5)
    - expression: sum_with([1, 2], square)
    - expression: again(negated, 4)
    - expression: apply(Maths.half, Maths.limit)
    - expression: add_to(total, small)
    - expression: add_to(total, 2)
    - statement: n = 1
    - statement: n = apply(twice, n)
    - expression: n
  driver: |
    int main() {
        cout << apply(twice, 3) << "\n---\n" << on_real(twice, 1.5) << "\n---\n" << sum_with({1, 2}, square) << "\n---\n"
             << again(negated, 4) << "\n---\n" << apply(Maths::half, Maths::limit) << "\n---\n";
        cout << add_to(total, small) << "\n---\n";
        cout << add_to(total, 2) << "\n---\n---\n---\n" << apply(twice, 1) << "\n---\n";
    }
- name: has templates over arrays
  source: |
    #include <iostream>
    #include <string>
    template <class T> T largest(const T values[], int n) { return n > 1 && largest(values, n - 1) > values[n - 1] ? largest(values, n - 1) : values[n - 1]; }
    template <class T> void fill_with(T *values, int n, T value) { while (n--) values[n] = value; }
  calls:
    - expression: largest([1, 5, 2], 3)
    - expression: largest(["a", "c", "b"], 3)
    - statement: reals = [1.5, 2.5]
    - statement: fill_with(reals, 2, 0.5)
    - expression: largest(reals, 2)
  driver: |
    int main() {
        int numbers[] = {1, 5, 2};
        std::string words[] = {"a", "c", "b"};
        double reals[] = {1.5, 2.5};
        fill_with(reals, 2, 0.5);
        std::cout << largest(numbers, 3) << "\n---\n\"" << largest(words, 3) << "\"\n---\n---\n---\n" << largest(reals, 2) << "\n---\n";
    }
