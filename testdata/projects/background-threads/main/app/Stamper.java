package app;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

final class Stamper implements Runnable {
    final BlockingQueue<Integer> in = new LinkedBlockingQueue<>();
    final BlockingQueue<Integer> out = new LinkedBlockingQueue<>();
    int ink;

    @Override
    public void run() {
        try {
            while (true) {
                int number = in.take();
                ink = number * 3; // math: survived
                out.add(number + 1000); // math: killed
            }
        } catch (InterruptedException stop) {
            in.clear(); // void: no-coverage
        }
    }
}
