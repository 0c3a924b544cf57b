package dev.opflip.agent;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** opflip's answer to a {@link Message}. */
final class Reply {
    private final ByteBuffer buffer;

    Reply(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes);
    }

    byte[] all() {
        return buffer.array();
    }

    int getByte() {
        return buffer.get();
    }

    boolean getBoolean() {
        return buffer.get() != 0;
    }

    int getInt() {
        return buffer.getInt();
    }

    int[] getInts() {
        int[] ints = new int[getInt()];
        for (int i = 0; i < ints.length; i++) {
            ints[i] = getInt();
        }
        return ints;
    }

    long getLong() {
        return buffer.getLong();
    }

    byte[] getBytes() {
        byte[] bytes = new byte[getInt()];
        buffer.get(bytes);
        return bytes;
    }

    String getString() {
        return new String(getBytes(), StandardCharsets.UTF_8);
    }

    List<String> getStrings() {
        List<String> strings = new ArrayList<>();
        for (int left = getInt(); left > 0; left--) {
            strings.add(getString());
        }
        return strings;
    }
}
