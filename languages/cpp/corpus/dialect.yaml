- name: has names of headers that it does not include
  source: |
    #include <iostream>
    using namespace std;
    int y1 = 1, list[3] = {1, 2, 3};
    struct set { int size; };
    bool any = true;
    int main() { set s{list[y1]}; cout << s.size << any << endl; }
  runs: [{}]
- name: has its own pow
  source: |
    #include <iostream>
    using namespace std;
    long long pow(long long base, long long n) { return n ? base * pow(base, n - 1) : 1; }
    int main() { cout << pow(3, 30) << endl; }
  runs: [{}]
- name: has names that a later standard took
  source: |
    #include <algorithm>
    #include <iostream>
    using namespace std;
    int ranges[2] = {3, 4};
    int main() {
        char *concept = new char[20];
        cin >> concept;
        cout << concept << ranges[1] << " what??!\n";
    }
  runs: [{stdin: "word\n"}]
- name: is written for a contest
  source: |
    #include <bits/stdc++.h>
    #define int long long
    #define endl '\n'
    #define all(v) v.begin(), v.end()
    #define first x
    using namespace std;
    int numbers[3];
    int32_t main() {
        ios::sync_with_stdio(false);
        cin.tie(nullptr);
        for (int &n : numbers) cin >> n;
        cout << accumulate(numbers, numbers + 3, 0LL) << ' ' << __gcd(numbers[0], numbers[1]) << endl;
    }
  runs: [{stdin: "4000000000 6 1\n"}]
- name: has macros with short names
  conventions: native
  source: |
    #include <iostream>
    #define size 3
    #define T 2
    #define max(a, b) ((a) > (b) ? (a) : (b))
    #define LIMIT (size * T)
    int total(int values[]) { int sum = 0; for (int i = 0; i < size; i++) sum += values[i]; return sum; }
  calls: [{expression: "total([1, 2, 3])"}, {expression: "max(4, 5)"}, {expression: LIMIT}]
  driver: |
    int main() { int v[] = {1, 2, 3}; std::cout << total(v) << "\n---\n" << max(4, 5) << "\n---\n" << LIMIT << "\n---\n"; }
- name: has names of the C library
  source: |
    int time = 5;
    int div(int a, int b) { return a / b + time; }
  calls: [{expression: "div(7, 2)"}]
  driver: |
    extern "C" int printf(const char *, ...);
    int main() { printf("%d\n---\n", div(7, 2)); }
- name: forgets an include
  conventions: native
  source: |
    #include <iostream>
    int main() { std::map<int, int> none; std::cout << none.size() << '\n'; }
  right: |
    #include <iostream>
    #include <map>
    int main() { std::map<int, int> none; std::cout << none.size() << '\n'; }
  runs: [{}]
- name: has functions that a later library took
  source: |
    #include <iostream>
    #include <numeric>
    #include <vector>
    using namespace std;
    void erase(vector<int> &all, size_t position) { all.erase(all.begin() + position); }
    double midpoint(double a, double b) { return (a + b) / 2; }
    int main() {
        vector<int> all{1, 2, 4};
        erase(all, 1);
        cout << all[0] << " " << midpoint(all[0], all[1]) << "\n";
    }
  runs: [{}]
