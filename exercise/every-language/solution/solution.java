import java.util.Scanner;

class Submission {
    static String rot13(String text) {
        StringBuilder result = new StringBuilder();
        for (char c : text.toCharArray()) {
            int lower = c | 32;
            result.append(lower < 'a' || lower > 'z' ? c : (char) (lower < 'n' ? c + 13 : c - 13));
        }
        return result.toString();
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            System.out.println(rot13(input.nextLine()));
        }
    }
}
