package rooms;

import static io.restassured.RestAssured.given;
import static io.restassured.RestAssured.when;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.http.ContentType;
import io.restassured.response.ValidatableResponse;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The tests share one planner, so each books hours of its own. */
@QuarkusTest
class BookingResourceTest {
    private static ValidatableResponse book(int from, int to, int people) {
        return given().contentType(ContentType.JSON).body(Map.of("from", from, "to", to, "people", people))
                .post("/bookings").then();
    }

    @Test
    void booksTheSmallestRoom() {
        book(9, 11, 3).statusCode(201).body("room", is("R1")).body("price", is(2000));
        when().get("/bookings/free?from=10&to=11").then().body("$", contains("R2"));
    }

    @Test
    void aRoomIsNotBookedTwice() {
        book(19, 20, 6).statusCode(201).body("price", is(1500));
        book(19, 21, 6).statusCode(409);
    }

    @Test
    void cancellingFreesTheRoom() {
        int id = book(13, 14, 6).extract().path("id");
        when().delete("/bookings/{id}", id).then().statusCode(204);
        when().delete("/bookings/{id}", id).then().statusCode(404);
        book(13, 14, 6).statusCode(201);
    }

    @Test
    void refusesTheNight() {
        book(2, 4, 1).statusCode(400);
    }
}
