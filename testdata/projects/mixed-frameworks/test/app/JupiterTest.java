package app;

public class JupiterTest {
    @org.junit.jupiter.api.Test
    public void testCount() {
        assert Shelf.books() == 3;
    }
}
