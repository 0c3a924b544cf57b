package app;

public class Gate {
    public boolean admits(int length) {
        return length >= 120; // boundary: survived; negate: killed; true: killed
    }

    public long fare(long base, long extra) {
        return base + extra; // math: survived; zero: killed
    }

    public int queue(double minutes, int people) {
        if (minutes > 2.5) { // boundary: survived; negate: survived
            people++; // increment: survived
        }
        return people; // zero: survived
    }

    public int unused(int code) {
        return code; // zero: no-coverage
    }

    public int echo(int pin) {
        return pin; // zero: survived
    }

    public String greet(String name) {
        return name; // empty: survived
    }
}
