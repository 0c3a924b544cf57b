package app;

public class FourTest {
    @org.junit.Test
    public void testCount() {
        assert Shelf.maps() == 4;
    }
}
