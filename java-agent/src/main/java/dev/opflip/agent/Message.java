package dev.opflip.agent;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** One message to opflip: a length, a tag of {@code Protocol} and big-endian values. */
final class Message {
    private byte[] bytes = new byte[128];
    private int length = Integer.BYTES;

    Message(int tag) {
        putByte(tag);
    }

    /** With just these bytes after the length. */
    static Message of(byte[] frame) {
        Message message = new Message(frame[0]);
        message.reserve(frame.length);
        System.arraycopy(frame, 0, message.bytes, Integer.BYTES, frame.length);
        message.length = Integer.BYTES + frame.length;
        return message;
    }

    Message putByte(int value) {
        reserve(1);
        bytes[length++] = (byte) value;
        return this;
    }

    Message putBoolean(boolean value) {
        return putByte(value ? 1 : 0);
    }

    Message putInt(int value) {
        return putByte(value >> 24).putByte(value >> 16).putByte(value >> 8).putByte(value);
    }

    Message putLong(long value) {
        return putInt((int) (value >> 32)).putInt((int) value);
    }

    Message putBytes(byte[] value) {
        putInt(value.length);
        reserve(value.length);
        System.arraycopy(value, 0, bytes, length, value.length);
        length += value.length;
        return this;
    }

    Message putString(String value) {
        return putBytes(value.getBytes(StandardCharsets.UTF_8));
    }

    Message putStrings(List<String> values) {
        putInt(values.size());
        for (String value : values) {
            putString(value);
        }
        return this;
    }

    byte[] framed() {
        ByteBuffer.wrap(bytes).putInt(length - Integer.BYTES);
        return Arrays.copyOf(bytes, length);
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
