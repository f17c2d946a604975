package dev.sinew.arena.quic;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/**
 * Address validation (RFC 9000, 8.1.2). A token is its expiry, an HMAC-SHA256 of the rest and of the client's address
 * and port, and the original connection id, which Netty wants last. The key lives and dies with this object. Not
 * thread-safe.
 */
final class RetryTokens implements QuicTokenHandler {
    static final Duration LIFETIME = Duration.ofSeconds(30);

    private static final String ALGORITHM = "HmacSHA256";
    private static final int MAC_SIZE = 32;
    private static final int ID_OFFSET = Long.BYTES + MAC_SIZE;
    private static final int INVALID = -1;

    private final Mac mac;
    private final LongSupplier clock;
    private final long epoch;
    private final Predicate<InetAddress> admits;

    /** The clock is in nanoseconds. An address that has proved itself is then put to {@code admits}. */
    RetryTokens(LongSupplier clock, Predicate<InetAddress> admits) {
        this.clock = clock;
        this.admits = admits;
        epoch = clock.getAsLong();
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(KeyGenerator.getInstance(ALGORITHM).generateKey());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JVM has " + ALGORITHM, e);
        }
    }

    @Override
    public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress address) {
        long expiry = clock.getAsLong() - epoch + LIFETIME.toNanos();
        byte[] id = ByteBufUtil.getBytes(connectionId);
        out.writeLong(expiry).writeBytes(sign(expiry, address, id)).writeBytes(id);
        return true;
    }

    @Override
    public int validateToken(ByteBuf token, InetSocketAddress address) {
        if (token.readableBytes() < ID_OFFSET || token.readableBytes() > maxTokenLength()) {
            return INVALID;
        }
        byte[] bytes = ByteBufUtil.getBytes(token);
        long expiry = ByteBuffer.wrap(bytes).getLong();
        byte[] expected = sign(expiry, address, Arrays.copyOfRange(bytes, ID_OFFSET, bytes.length));
        boolean valid = MessageDigest.isEqual(expected, Arrays.copyOfRange(bytes, Long.BYTES, ID_OFFSET))
                && clock.getAsLong() - epoch <= expiry;
        return valid && admits.test(address.getAddress()) ? ID_OFFSET : INVALID;
    }

    @Override
    public int maxTokenLength() {
        return ID_OFFSET + Quic.MAX_CONN_ID_LEN;
    }

    private byte[] sign(long expiry, InetSocketAddress address, byte[] id) {
        byte[] host = address.getAddress().getAddress();
        mac.update(ByteBuffer.allocate(16)
                .putLong(expiry)
                .putInt(address.getPort())
                .putInt(host.length)
                .flip());
        mac.update(host);
        return mac.doFinal(id);
    }
}
