package app;

import java.util.concurrent.ExecutorService;

final class Workshop {
    int wages;

    void close(ExecutorService crew, Process generator, int hours) {
        crew.shutdown(); // void: survived
        generator.destroy(); // void: survived
        wages = hours * 25; // math: killed
    }
}
