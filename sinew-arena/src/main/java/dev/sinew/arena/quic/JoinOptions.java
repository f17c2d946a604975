package dev.sinew.arena.quic;

import dev.sinew.arena.internal.Sockets;
import dev.sinew.core.BadInputException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Locale;

/**
 * Where a client joins, and on what terms. A value out of range throws {@link IllegalArgumentException}.
 *
 * @param fingerprint the SHA-256 of the only certificate to accept: 64 hex digits in either case, with or without colons
 * @param secret the server's join secret, or empty. It is sent only to a server that has that certificate's key
 * @param match the match's number, from 0, or {@link #ANY_MATCH}
 * @param joinTimeout how long joining may take, from 0.1 s to 10 minutes
 * @param idleTimeout how long the server may be silent after that
 */
public record JoinOptions(
        InetSocketAddress server,
        String fingerprint,
        String secret,
        int match,
        Duration joinTimeout,
        Duration idleTimeout) {
    /** Asks for the first match that has a free seat. */
    public static final int ANY_MATCH = -1;

    /** Checks the values. An unknown host throws {@link BadInputException}. */
    public JoinOptions {
        fingerprint = fingerprint.strip().replace(":", "").toLowerCase(Locale.ROOT);
        if (!fingerprint.matches("[0-9a-f]{64}")) {
            throw new IllegalArgumentException("a certificate's fingerprint is 64 hex digits, as the server prints it");
        }
        if (match < ANY_MATCH || match > Short.MAX_VALUE) {
            throw new IllegalArgumentException("there is no match " + match);
        }
        Messages.checkSecret(secret);
        Transport.checkTimeout(joinTimeout);
        Transport.checkTimeout(idleTimeout);
        Sockets.resolved(server);
    }

    /** The defaults: no secret, any match, 20 s to join and 10 s of silence. */
    public static JoinOptions of(InetSocketAddress server, String fingerprint) {
        return new JoinOptions(server, fingerprint, "", ANY_MATCH, Duration.ofSeconds(20), Duration.ofSeconds(10));
    }

    /** These options with a join secret. */
    public JoinOptions withSecret(String secret) {
        return new JoinOptions(server, fingerprint, secret, match, joinTimeout, idleTimeout);
    }

    /** These options for one match. */
    public JoinOptions withMatch(int match) {
        return new JoinOptions(server, fingerprint, secret, match, joinTimeout, idleTimeout);
    }

    /** These options with other time-outs. */
    public JoinOptions withTimeouts(Duration joinTimeout, Duration idleTimeout) {
        return new JoinOptions(server, fingerprint, secret, match, joinTimeout, idleTimeout);
    }

    /** Leaves the secret out. */
    @Override
    public String toString() {
        return "JoinOptions[" + Sockets.name(server) + ", " + fingerprint + ", match " + match + "]";
    }
}
