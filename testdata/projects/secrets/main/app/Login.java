package app;

public final class Login {
    public static String header(String token) {
        return token.substring(0, token.length() - 2); // math: killed; empty: killed
    }
}
