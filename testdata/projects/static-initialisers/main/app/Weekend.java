package app;

interface Weekend {
    int SHEETS = Shift.SHEETS / 4; // math: no-coverage
}
