package shop.stock;

public final class Shelf {
    private Shelf() {
    }

    public static int left(int stocked, int sold) {
        return stocked - sold;
    }
}
