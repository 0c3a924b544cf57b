package app;

final class Tent {
    int pegs;
    int ropes;

    void pitch(int corners) {
        pegs = corners * 2; // math: killed
        ropes = corners + 2; // math: survived
    }

    void stormProof() {
        pegs += 6; // math: killed
    }
}
