import java.util.function.IntSupplier;

class Annotated {
    @interface Generated {}
    @interface GeneratedValue {}
    @interface NotNull {}
    @interface NonNull {}

    @Generated
    void generated() {
        Runnable outer = () -> {
            IntSupplier inner = () -> 1; //: PRIMITIVE_RETURNS/annotated
        };
        IntSupplier reference = this::written;
    }

    @GeneratedValue int written() { return 1; } //: PRIMITIVE_RETURNS
    void lambda() { IntSupplier two = () -> 2; } //: PRIMITIVE_RETURNS
    @NotNull Object promised() { return this; } //: NULL_RETURNS/non-null
    @NonNull Object otherSpelling() { return this; } //: NULL_RETURNS

    @Generated
    static class Outer {
        int one() { return 1; } //: PRIMITIVE_RETURNS/annotated

        static class Nested {
            int one() { return 1; } //: PRIMITIVE_RETURNS
        }
    }
}
