package app;

import java.io.Serializable;

final class Ticket implements Serializable {
    int price;
    int line;

    @Deprecated
    void issue(int stops) {
        price = stops * 30; // math: killed
        line = new Throwable().getStackTrace()[0].getLineNumber();
    }

    void punch() {
        price--; // math: survived
    }
}
