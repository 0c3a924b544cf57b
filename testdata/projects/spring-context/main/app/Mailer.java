package app;

import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.annotation.Value;

class Mailer implements InitializingBean {
    @Value("${mail.retries:3}")
    int retries;
    int attempts;
    int pauseMillis;

    @Override
    public void afterPropertiesSet() {
        attempts = retries + 1; // math: killed
        pauseMillis = retries * 250; // math: survived
    }
}
