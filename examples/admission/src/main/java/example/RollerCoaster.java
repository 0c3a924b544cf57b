package example;

/** A ride for people who are at least 120 cm tall. */
public final class RollerCoaster {
    public boolean admits(int length) {
        return length >= 120;
    }
}
