package app;

record Plank(int length) {
    int offcut(int piece) {
        return length % piece; // math: killed; zero: killed
    }

    int weight() {
        return length * 3; // math: survived; zero: survived
    }
}
