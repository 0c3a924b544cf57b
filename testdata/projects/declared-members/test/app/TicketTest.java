package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ObjectStreamClass;
import java.lang.reflect.Member;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TicketTest {
    private final Ticket ticket = new Ticket();

    private static String names(Member[] members) {
        return Stream.of(members).map(Member::getName).sorted().collect(Collectors.joining(" "));
    }

    @Test
    void priceAndLineAreRecorded() {
        ticket.issue(3);
        assertEquals(90, ticket.price);
        assertEquals(12, ticket.line);
    }

    @Test
    void jvmIsDescribedAsInABuild() {
        assertEquals(-1, System.getProperty("java.vm.info").indexOf("emulated-client"));
    }

    @Test
    void classIsAsCompiled() throws NoSuchMethodException {
        ticket.punch();
        assertEquals("line price", names(Ticket.class.getDeclaredFields()));
        assertEquals("issue punch", names(Ticket.class.getDeclaredMethods()));
        assertTrue(Ticket.class.getDeclaredMethod("issue", int.class).isAnnotationPresent(Deprecated.class));
        assertEquals(7208242224395547256L, ObjectStreamClass.lookup(Ticket.class).getSerialVersionUID());
    }
}
