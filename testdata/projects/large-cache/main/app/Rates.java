package app;

import java.util.HashMap;
import java.util.Map;

final class Rates {
    static final Map<String, Integer> CACHE = new HashMap<>();

    int lookUps;

    void remember(String name, int rate) {
        CACHE.put(name, rate * 3); // math: killed
        lookUps = rate * 5; // math: survived
    }
}
