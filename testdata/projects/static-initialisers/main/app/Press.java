package app;

final class Press {
    final int sheetsPerHour;

    Press(int sheetsPerMinute) {
        sheetsPerHour = sheetsPerMinute * 60; // math: killed
    }

    static Press shared() {
        return Holder.INSTANCE; // null: killed
    }

    private static final class Holder {
        static final Press INSTANCE = new Press(40);
    }
}
