package shop;

public class ShopException extends RuntimeException {
    public enum Kind { NOT_FOUND, INVALID, CONFLICT, DECLINED }

    private final Kind kind;

    public ShopException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public static ShopException notFound(Object what) {
        return new ShopException(Kind.NOT_FOUND, what + " does not exist");
    }

    public static void require(boolean condition, Kind kind, String message) {
        if (!condition) {
            throw new ShopException(kind, message);
        }
    }

    public Kind kind() {
        return kind;
    }
}
