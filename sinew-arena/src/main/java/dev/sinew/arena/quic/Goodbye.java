package dev.sinew.arena.quic;

import java.util.Arrays;
import java.util.Locale;

/**
 * Why a connection ended, or never began.
 *
 * @param detail words for a person. They may be the other end's, so treat them as untrusted text
 */
public record Goodbye(Reason reason, String detail) {
    /** The kinds of ending. */
    public enum Reason {
        /** The player left. */
        LEFT(0),
        /** The server is shutting down. */
        SHUTDOWN(1),
        /** The two ends speak different versions of the protocol. */
        VERSION(2),
        /** The join secret is wrong or missing. */
        SECRET(3),
        /** The two ends have different characters. */
        CHARACTER(4),
        /** The server has no match of that number. */
        NO_SUCH_MATCH(5),
        /** There is no free seat, or the client's address has as many as it may. */
        FULL(6),
        /** A message broke the protocol. */
        MALFORMED(7),
        /** The client kept sending far more than a datagram a tick. */
        FLOOD(8),
        /** The other end fell silent, or did not finish joining in time. */
        TIMEOUT(9),
        /** The server's certificate is not the pinned one. */
        CERTIFICATE(10),
        /** Anything else: nothing listens there, the transport failed, or code threw. */
        FAILED(11);

        final int code;

        Reason(int code) {
            this.code = code;
        }

        /** A later version's reasons are read as {@link #FAILED}. */
        static Reason of(int code) {
            return Arrays.stream(values())
                    .filter(reason -> reason.code == code)
                    .findFirst()
                    .orElse(FAILED);
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
