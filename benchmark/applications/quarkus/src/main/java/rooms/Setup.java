package rooms;

import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.inject.ConfigProperty;

@ApplicationScoped
class Setup {
    @Produces
    @Singleton
    Tariff tariff(@ConfigProperty(name = "rooms.hourly-rate") int hourly) {
        return new Tariff(hourly, hourly + hourly / 2);
    }

    void addRooms(@Observes StartupEvent event, Planner planner, @ConfigProperty(name = "rooms.floors") int floors) {
        for (int floor = 1; floor <= floors; floor++) {
            planner.addRoom("R" + floor, 4 * floor);
        }
    }
}
