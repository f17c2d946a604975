package dev.sinew.arena.quic;

import dev.sinew.core.BadInputException;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The QUIC settings that both ends share. */
final class Transport {
    /** The same for every version, so that a mismatch gets as far as being explained. */
    static final String ALPN = "sinew";

    static final Duration MAX_TIMEOUT = Duration.ofMinutes(10);

    /** Datagrams that may wait for the congestion window, beyond one tick's. More would only be stale when they left. */
    private static final int SEND_QUEUE = 2;

    private static final int RECEIVE_QUEUE = 32;
    private static final int CONNECTION_ID_SIZE = 8;
    private static final int UDP_PAYLOAD = 1280;
    private static final int STREAM_WINDOW = 4 * Messages.MAX_SIZE;

    private Transport() {}

    static <B extends QuicCodecBuilder<B>> B configure(B codec, int datagramsATick) {
        // Peer keeps the time-outs itself, so that it can say why. QUIC's own only has to stay out of its way.
        return codec.maxIdleTimeout(2 * MAX_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                // CUBIC would take random loss for congestion.
                .congestionControlAlgorithm(QuicCongestionControlAlgorithm.BBR)
                .datagram(RECEIVE_QUEUE, SEND_QUEUE + datagramsATick)
                .localConnectionIdLength(CONNECTION_ID_SIZE)
                .maxSendUdpPayloadSize(UDP_PAYLOAD)
                .maxRecvUdpPayloadSize(UDP_PAYLOAD)
                .activeMigration(false)
                .initialMaxData(STREAM_WINDOW)
                .initialMaxStreamDataBidirectionalLocal(STREAM_WINDOW)
                .initialMaxStreamDataBidirectionalRemote(STREAM_WINDOW);
    }

    static void requireNatives() {
        if (!Quic.isAvailable()) {
            throw new BadInputException(
                    "QUIC",
                    "Netty's native library did not load (" + Quic.unavailabilityCause()
                            + "). It comes for Linux and macOS on x86-64 and ARM64, and for Windows on x86-64.",
                    Quic.unavailabilityCause());
        }
    }

    static Duration checkTimeout(Duration timeout) {
        if (timeout.toMillis() < 100 || timeout.compareTo(MAX_TIMEOUT) > 0) {
            throw new IllegalArgumentException(
                    "a time-out must be from 0.1 to " + MAX_TIMEOUT.toSeconds() + " seconds");
        }
        return timeout;
    }
}
