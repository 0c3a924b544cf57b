package app;

public class Tank {
    public int level(int hours) {
        return hours * 2; // math: killed; zero: killed
    }

    public int room(int hours) {
        return 50 - level(hours); // math: killed; zero: killed
    }
}
