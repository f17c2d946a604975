package dev.sinew.arena.quic;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RetryTokensTest {
    private static final InetSocketAddress CLIENT = Loopback.port(5000);
    private static final byte[] ID = {1, 2, 3, 4, 5, 6, 7, 8};

    private final AtomicLong clock = new AtomicLong(-5);
    private final RetryTokens tokens = new RetryTokens(clock::get, address -> true);
    private final ByteBuf token = Unpooled.buffer();

    RetryTokensTest() {
        tokens.writeToken(token, Unpooled.wrappedBuffer(ID), CLIENT);
    }

    @Test
    void aTokenLeadsBackToItsConnectionId() {
        int offset = tokens.validateToken(token, CLIENT);

        assertThat(ByteBufUtil.getBytes(token, offset, token.readableBytes() - offset))
                .isEqualTo(ID);
    }

    @Test
    void aTokenIsGoodForOneAddressPortAndServer() {
        assertThat(tokens.validateToken(token, Loopback.port(5001))).isEqualTo(-1);
        assertThat(tokens.validateToken(token, new InetSocketAddress("127.0.0.2", 5000)))
                .isEqualTo(-1);
        assertThat(new RetryTokens(clock::get, address -> true).validateToken(token, CLIENT))
                .isEqualTo(-1);
    }

    @Test
    void aTokenExpires() {
        clock.addAndGet(RetryTokens.LIFETIME.toNanos());
        assertThat(tokens.validateToken(token, CLIENT)).isPositive();
        clock.incrementAndGet();
        assertThat(tokens.validateToken(token, CLIENT)).isEqualTo(-1);
    }

    @Test
    void anyChangedBitOrLostByteSpoilsAToken() {
        for (int bit = 0; bit < 8 * token.readableBytes(); bit++) {
            ByteBuf changed = token.copy().setByte(bit / 8, token.getByte(bit / 8) ^ (1 << (bit % 8)));
            assertThat(tokens.validateToken(changed, CLIENT)).isEqualTo(-1);
            assertThat(tokens.validateToken(token.slice(0, bit / 8), CLIENT)).isEqualTo(-1);
        }
    }
}
