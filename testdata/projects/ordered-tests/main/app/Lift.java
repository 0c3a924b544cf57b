package app;

final class Lift {
    int floor;
    int load;
    int wear;

    void board(int people) {
        load = people * 75; // math: killed
    }

    void rise(int floors) {
        floor += floors; // math: killed
        wear = floors * load; // math: survived
    }
}
