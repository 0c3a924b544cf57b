package app;

public class ThreeTest extends junit.framework.TestCase {
    public void testCount() {
        assert Shelf.maps() == 4;
    }
}
