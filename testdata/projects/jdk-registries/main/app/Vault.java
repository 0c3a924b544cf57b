package app;

import java.security.Provider;

@SuppressWarnings("deprecation")
final class Vault extends Provider {
    private static final long serialVersionUID = 1;

    Vault(int keyBytes) {
        super("Vault", 1.0, "holds no algorithms");
        put("key.bits", String.valueOf(keyBytes * 8)); // math: killed
        put("salt.bytes", String.valueOf(keyBytes / 2)); // math: survived
    }
}
