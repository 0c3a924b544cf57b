package app;

public class Parcel {
    public Parcel spied() {
        return this; // null: killed
    }
}
