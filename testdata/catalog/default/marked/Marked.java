package marked;

import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;

class Marked {
    Object promised() { return this; } //: NULL_RETURNS/non-null
    @Nullable Object optional() { return this; } //: NULL_RETURNS
    @Nullable Object[] optionalItems() { return new Object[1]; } //: NULL_RETURNS/non-null
    @NullUnmarked Object unmarked() { return this; } //: NULL_RETURNS
    String text() { return "a"; } //: EMPTY_RETURNS

    @NullUnmarked
    static class Unmarked {
        class Inner {
            Object get() { return this; } //: NULL_RETURNS
        }
    }
}
