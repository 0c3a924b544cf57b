package app;

final class Parcel {
    private final int side;
    private Integer girth;

    Parcel(int side) {
        this.side = side;
    }

    int girth() {
        if (girth == null) { // negate: killed
            girth = side * 4; // math: killed
        }
        return girth; // zero: killed
    }
}
