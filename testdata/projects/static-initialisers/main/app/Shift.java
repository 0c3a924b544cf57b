package app;

interface Shift {
    int SHEETS = Press.shared().sheetsPerHour * 8; // math: killed
}
