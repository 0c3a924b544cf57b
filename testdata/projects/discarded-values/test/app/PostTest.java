package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.spy;

import org.junit.jupiter.api.Test;

class PostTest {
    private final Letter letter = new Letter();
    private final Postage postage = new Postage();

    @Test
    void dropsResults() {
        letter.dropped(20, "blue");
        new Letter() { }.dropped(30, "red");
    }

    @Test
    void usesOneResultOfSeveral() {
        letter.usedOnce();
        assertNotNull(letter.usedOnce());
        letter.usedOnce();
    }

    @Test
    void usesAResultByReflection() throws ReflectiveOperationException {
        letter.reflected();
        assertNotNull(Letter.class.getMethod("reflected").invoke(letter));
    }

    @Test
    void usesAResultInAnOverride() {
        Letter checked = new Letter() {
            @Override
            public Letter overridden() {
                assertNotNull(super.overridden());
                return this;
            }
        };
        checked.overridden();
    }

    @Test
    void usesTheResultOfAnInnerCall() {
        letter.recursive(true);
        assertEquals(7, letter.pages());
    }

    @Test
    void usesAResultInASpy() {
        Parcel parcel = spy(new Parcel());
        doAnswer(call -> {
            assertNotNull(call.callRealMethod());
            return parcel;
        }).when(parcel).spied();
        parcel.spied();
    }

    @Test
    void missing() {
        assertEquals(0, postage.missing(3, 3));
        assertEquals(2, postage.missing(3, 5));
    }

    @Test
    void size() {
        assertEquals("small", postage.size(10, 1));
        assertEquals("small", postage.size(11, 5));
        assertEquals("large", postage.size(11, 6));
    }

    @Test
    void speed() {
        assertEquals("slow", postage.speed(2, 0));
        assertEquals("fast", postage.speed(2, 10));
    }

    @Test
    void fit() {
        assertEquals("yes", postage.fit(1, 2, 8));
    }
}
