class Switches {
    sealed interface Shape permits Dot, Box {}
    record Dot(int x) implements Shape {}
    record Box(int side) implements Shape {}

    Object guarded(Shape shape) {
        return switch (shape) {
            case Dot dot when dot.x() == 9 -> dot;
            case Dot dot -> this;
            case Box box -> box;
        };
    }
}
