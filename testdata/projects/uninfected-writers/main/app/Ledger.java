package app;

import java.util.ArrayList;
import java.util.List;

final class Ledger {
    static final List<Integer> LARGE = new ArrayList<>();
    static final List<Integer> AUDITED = new ArrayList<>();
    static int surcharge;
    static boolean isAudited;

    int total;

    void note(int amount) {
        total = amount;
        if (amount > 10) { // boundary: survived; negate: survived
            LARGE.add(amount);
        }
    }

    void charge(int price) {
        total = price + surcharge; // math: killed
    }

    void pay(int amount) {
        total = amount;
        if (isAudited) { // negate: killed
            AUDITED.add(amount);
        }
    }
}
