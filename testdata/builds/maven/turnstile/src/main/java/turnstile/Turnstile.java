package turnstile;

public class Turnstile {
    public boolean admits(int age) {
        return age > 14;
    }
}
