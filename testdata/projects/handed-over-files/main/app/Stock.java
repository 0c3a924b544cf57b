package app;

final class Stock {
    static byte[] crates(int bottles) {
        return new byte[] {(byte) (bottles / 6)}; // math: killed; null: killed
    }

    static byte[] pallets(int crates) {
        byte spare = (byte) (crates % 4); // math: survived
        return new byte[] {(byte) (crates / 4), spare}; // math: killed; null: killed
    }
}
