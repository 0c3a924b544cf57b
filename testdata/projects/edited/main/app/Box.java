package app;

class Box {
    int size() {
        return 5;
    }
}
