package app;

public class NgTest {
    @org.testng.annotations.Test
    public void testCount() {
        assert Shelf.maps() == 4;
    }
}
