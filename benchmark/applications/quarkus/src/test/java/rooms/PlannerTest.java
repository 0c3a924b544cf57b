package rooms;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PlannerTest {
    @Inject
    Planner planner;

    @Test
    void aLargeGroupNeedsTheLargeRoom() {
        assertEquals(List.of("R2"), planner.freeRooms(new Slot(8, 9), 6));
    }
}
