import java.util.Iterator;
import java.util.Objects;
import java.util.function.Supplier;

@SuppressWarnings("checkstyle:EqualsHashCode")
class Generated {
    final Object none = null; //: EXPERIMENTAL_MEMBER_VARIABLE/final-default
    Object notFinal = null; //: EXPERIMENTAL_MEMBER_VARIABLE
    final Object some = this; //: EXPERIMENTAL_MEMBER_VARIABLE
    int n;

    enum Size { //: INLINE_CONSTS/synthetic INLINE_CONSTS/synthetic NON_VOID_METHOD_CALLS/enum NON_VOID_METHOD_CALLS/enum NON_VOID_METHOD_CALLS/enum
        SMALL(5); //: INLINE_CONSTS INLINE_CONSTS/enum CONSTRUCTOR_CALLS/enum

        Size(int n) {}
    }

    static void captures(int value) {
        class Local { //: EXPERIMENTAL_MEMBER_VARIABLE/synthetic-field
            int get() { return value; }
        }
    }

    void enums(Thread.State state, int[] table) {
        switch (state) { //: NON_VOID_METHOD_CALLS/enum-switch NON_VOID_METHOD_CALLS/synthetic NON_VOID_METHOD_CALLS/synthetic INLINE_CONSTS/synthetic
            case NEW: break;
        }
        switch (table[state.ordinal()]) { //: NON_VOID_METHOD_CALLS
            case 1: break;
        }
        state = null;
        throw new IncompatibleClassChangeError(); //: CONSTRUCTOR_CALLS
    }

    Supplier<String> nullChecks(String text) {
        Objects.requireNonNull(text); //: NON_VOID_METHOD_CALLS
        return text::trim; //: NON_VOID_METHOD_CALLS/null-check
    }

    void counters(int i, int j) {
        while (i < j) {
            i++; //: REMOVE_INCREMENTS/endless-loop
        }
        while (i < n) {
            i++; //: REMOVE_INCREMENTS
            j++; //: REMOVE_INCREMENTS
            i++; //: REMOVE_INCREMENTS=REMOVE_INCREMENTS
        }
        n = j; //: EXPERIMENTAL_MEMBER_VARIABLE
    }

    void iterators(Iterator<?> items) {
        while (items.hasNext()) { //: NON_VOID_METHOD_CALLS REMOVE_CONDITIONALS_EQUAL_ELSE
            notFinal = items.next(); //: EXPERIMENTAL_MEMBER_VARIABLE NON_VOID_METHOD_CALLS/endless-loop
        }
        notFinal = items.next(); //: NON_VOID_METHOD_CALLS EXPERIMENTAL_MEMBER_VARIABLE
    }

    @Override
    public boolean equals(Object other) {
        if (this == other) return notFinal != null; //: REMOVE_CONDITIONALS_EQUAL_ELSE INLINE_CONSTS INLINE_CONSTS REMOVE_CONDITIONALS_EQUAL_ELSE/equals-shortcut
        return other instanceof Generated;
    }

    static class Identity {
        @Override
        public boolean equals(Object other) { return this == other; } //: REMOVE_CONDITIONALS_EQUAL_ELSE INLINE_CONSTS INLINE_CONSTS
    }

    record Compact(int x) {
        Compact { //: EXPERIMENTAL_MEMBER_VARIABLE/record
            Math.abs(x); //: NON_VOID_METHOD_CALLS
        }
    }

    record Explicit(int x) {
        Explicit(int x) {
            this.x = x; //: EXPERIMENTAL_MEMBER_VARIABLE
        }
    }
}
