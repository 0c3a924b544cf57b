package app;

final class Pager {
    static int pages(int items) {
        return items / 10; // math: killed; zero: survived
    }

    static int firstItem(int page) {
        return page * 10; // math: killed; zero: killed
    }
}
