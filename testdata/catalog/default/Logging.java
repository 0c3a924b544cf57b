import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;
import java.util.logging.Logger;

class Logging {
    Logger log;
    int count;
    AtomicInteger total;

    void wrapped(List<String> rows, int skipped) {
        if (log.isLoggable(Level.FINE)) { //: NEGATE_CONDITIONALS/logging
            log.log(Level.FINE, "{0} {1}", new Object[] { //: VOID_METHOD_CALLS/logging
                rows.size() - skipped, //: MATH/logging
                rows.isEmpty() ? "few" : "enough", //: NEGATE_CONDITIONALS/logging
            });
        }
        log.fine(() -> { //: VOID_METHOD_CALLS/logging
            int kept = rows.size() - skipped; //: MATH/logging
            return "kept " + twice(kept + 1); //: MATH/logging EMPTY_RETURNS/logging
        });
    }

    int twice(int n) {
        return n * 2; //: MATH PRIMITIVE_RETURNS
    }

    int half(int n) {
        if (n == 7) log.fine("odd " + (n - 1)); //: NEGATE_CONDITIONALS VOID_METHOD_CALLS/logging MATH/logging
        return n / 2; //: MATH PRIMITIVE_RETURNS
    }

    int effects(int n, boolean isNew) {
        log.fine("step " + n++); //: INCREMENTS VOID_METHOD_CALLS/logging
        log.fine("count " + (count += n) * 2); //: MATH MATH/logging VOID_METHOD_CALLS/logging
        log.fine("total " + total.addAndGet(n - 1)); //: MATH VOID_METHOD_CALLS/logging
        log.fine("saved " + (isNew ? 0 : save(n * 2))); //: NEGATE_CONDITIONALS MATH VOID_METHOD_CALLS/logging
        log.fine(() -> "late " + save(count + 1)); //: MATH EMPTY_RETURNS/logging VOID_METHOD_CALLS/logging
        return n; //: PRIMITIVE_RETURNS
    }

    void moreEffects(List<Integer> sizes, StringBuilder text, int n) {
        log.fine("gone " + sizes.removeIf(size -> size == n)); //: NEGATE_CONDITIONALS TRUE_RETURNS FALSE_RETURNS/same-return-on-one-path VOID_METHOD_CALLS/logging
        log.fine(text.append(n + 1).toString()); //: MATH VOID_METHOD_CALLS/logging
        log.setFilter(new java.util.logging.Filter() { //: VOID_METHOD_CALLS/logging
            public boolean isLoggable(java.util.logging.LogRecord record) {
                return sizes.isEmpty(); //: TRUE_RETURNS FALSE_RETURNS
            }
        });
    }

    int save(int n) {
        count = n;
        return n; //: PRIMITIVE_RETURNS
    }
}
