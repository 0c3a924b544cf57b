package app;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
class Wiring {
    @Bean
    Mailer mailer() {
        return new Mailer(); // null: killed
    }
}
