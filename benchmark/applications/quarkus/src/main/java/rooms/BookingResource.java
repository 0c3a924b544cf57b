package rooms;

import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.ClientErrorException;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.List;

@Path("/bookings")
public class BookingResource {
    public record Request(int from, int to, int people) {}

    private final Planner planner;

    BookingResource(Planner planner) {
        this.planner = planner;
    }

    @GET
    @Path("/free")
    public List<String> free(@QueryParam("from") int from, @QueryParam("to") int to) {
        return planner.freeRooms(slot(from, to), 1);
    }

    @POST
    public Response book(Request request) {
        Booking booking = planner.book(slot(request.from(), request.to()), request.people())
                .orElseThrow(() -> new ClientErrorException(Response.Status.CONFLICT));
        return Response.created(URI.create("/bookings/" + booking.id())).entity(booking).build();
    }

    @DELETE
    @Path("/{id}")
    public void cancel(@PathParam("id") long id) {
        if (!planner.cancel(id)) {
            throw new NotFoundException();
        }
    }

    private static Slot slot(int from, int to) {
        Slot slot = new Slot(from, to);
        if (!slot.isWithinOpeningHours()) {
            throw new BadRequestException();
        }
        return slot;
    }
}
