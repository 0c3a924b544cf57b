package dev.opflip.agent;

import dev.opflip.frameworks.Node;
import dev.opflip.runtime.Protocol;
import java.opflip.JdkSettings;
import java.opflip.Meter;
import java.opflip.Probes;
import java.opflip.Sample;
import java.opflip.Samples;
import java.opflip.Trace;
import java.util.List;

/** Tells opflip, at each test event, what the interval before it has used and reached. */
final class EventSender {
    private final Channel channel;
    private final JdkSettings settings;
    private final StaticWatch statics;
    private final Thread thread = Thread.currentThread();
    private long otherThreads;
    private boolean isOn;
    private boolean isProfile;

    EventSender(Channel channel, JdkSettings settings, StaticWatch statics) {
        this.channel = channel;
        this.settings = settings;
        this.statics = statics;
    }

    void begin(Request request) {
        isOn = request.record;
        isProfile = request.profile;
        if (isOn) {
            // What earlier runs reached.
            Probes.collect();
        }
        if (isProfile) {
            Samples.forget();
        }
    }

    void started(Interval before, Node node) {
        if (isOn) {
            channel.queue(put(before, new Message(Protocol.STARTED)).putString(node.id).putString(node.name)
                    .putString(node.className).putByte(node.framework.ordinal()).putByte(node.kind.ordinal()));
        }
    }

    void finished(Interval before) {
        if (isOn) {
            channel.queue(put(before, new Message(Protocol.FINISHED)));
        }
    }

    void sendTrace(List<String> path, boolean isLast) {
        Trace.Log log = Trace.take(isLast);
        if (log != null) {
            Message message = new Message(Protocol.TRACE).putStrings(path).putInt(log.entries.length);
            for (int entry : log.entries) {
                message.putInt(entry);
            }
            channel.queue(message.putStrings(log.names).putBoolean(isLast));
        }
    }

    private boolean otherThreadsRan() {
        long before = otherThreads;
        otherThreads = Gauges.otherThreads(thread);
        return otherThreads != before;
    }

    private Message put(Interval interval, Message message) {
        message.putLong(Meter.ticks()).putLong(interval.work()).putLong(System.nanoTime() - interval.startNanos)
                .putString(interval.failure).putBoolean(isProfile && otherThreadsRan())
                .putBoolean(settings.hasUsualDefaults()).putLong(isProfile ? settings.hash() : 0);
        int[] records = Probes.collect();
        message.putInt(records.length / 3);
        for (int i = 0; i < records.length; i += 3) {
            message.putInt(records[i]).putInt(records[i + 1]).putInt(records[i + 2]);
            if ((records[i + 2] & Protocol.IS_FIELD) != 0) {
                message.putLong(statics.fingerprint(records[i]));
            }
        }
        List<Sample> samples = Samples.collect();
        message.putInt(samples.size());
        for (Sample sample : samples) {
            message.putInt(sample.mutant).putInt(sample.flags).putByte(sample.relations)
                    .putLong(Double.doubleToLongBits(sample.gap));
            for (Object value : sample.values) {
                message.putString(value == null ? "" : value.toString());
            }
        }
        return message;
    }
}
