package app;

import java.util.ArrayDeque;
import java.util.Deque;

final class Outline {
    static final Deque<String> OPEN = new ArrayDeque<>();
    static int depth;

    int titleWidth;
    int titleHeight;

    void section(String title) {
        depth += 2; // math: killed
        titleWidth = title.length() * 9; // math: survived
        depth -= 2; // math: killed
        titleHeight = title.length() / 3; // math: survived
    }

    void appendix(String title) {
        OPEN.add(title);
        titleWidth = title.length() + 4; // math: survived
        OPEN.clear(); // void: survived
    }
}
