package dev.opflip.agent;

import java.util.Map;

/** Tells when a JVM's threads all wait without a time limit, so that none is left to wake another. */
final class DeadlockCheck {
    private DeadlockCheck() {
    }

    static boolean holds(Thread test) {
        long before = Gauges.otherThreads(Thread.currentThread());
        for (Map.Entry<Thread, StackTraceElement[]> entry : Thread.getAllStackTraces().entrySet()) {
            Thread thread = entry.getKey();
            boolean stuck = thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.BLOCKED;
            if (!stuck && thread != Thread.currentThread() && (thread == test || !isIdleService(entry.getValue()))) {
                return false;
            }
        }
        // The states were read one after another.
        return Gauges.otherThreads(Thread.currentThread()) == before;
    }

    /** The JVM's own threads, and pool threads whose only deadline is their retirement. */
    private static boolean isIdleService(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            String owner = frame.getClassName();
            if (owner.startsWith("java.lang.ref.Reference")
                    || owner.equals("java.util.concurrent.ForkJoinPool") && frame.getMethodName().equals("awaitWork")) {
                return true;
            } else if (!owner.matches("(java(?!\\.opflip)|jdk|sun)\\..*")) {
                return false;
            }
        }
        return stack.length == 0;
    }
}
