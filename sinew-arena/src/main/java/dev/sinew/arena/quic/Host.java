package dev.sinew.arena.quic;

import dev.sinew.arena.internal.Sockets;
import dev.sinew.arena.match.Input;
import dev.sinew.arena.match.Link;
import dev.sinew.arena.match.MatchClient;
import dev.sinew.arena.quic.Goodbye.Reason;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.BadInputException;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamType;
import io.netty.handler.ssl.util.FingerprintTrustManagerFactory;
import io.netty.util.concurrent.Future;
import java.net.PortUnreachableException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A client's end of its connection to the server, on a UDP socket of its own. */
@SuppressWarnings("FutureReturnValueIgnored") // Failures reach fail() through listeners and handlers.
final class Host extends Peer implements Link {
    /** An input goes twice just after a shot. */
    private static final int DATAGRAMS_A_TICK = 2;

    final CompletableFuture<Messages.Welcome> welcomed = new CompletableFuture<>();
    final CompletableFuture<Goodbye> ended = new CompletableFuture<>();

    private final GameCharacter character;
    private final JoinOptions options;
    private @Nullable MatchClient client;
    private @Nullable LongConsumer player;

    Host(EventLoop loop, GameCharacter character, JoinOptions options) {
        super(loop);
        this.character = character;
        this.options = options;
    }

    /** Connects and opens the join stream, for {@code greet} to write to. */
    void connect(Runnable greet) {
        joinWithin(
                options.joinTimeout(),
                "no answer in " + options.joinTimeout().toMillis() / 1000.0
                        + " s. Check the address, and that UDP can reach it.");
        QuicSslContext tls = QuicSslContextBuilder.forClient()
                .trustManager(FingerprintTrustManagerFactory.builder("SHA-256")
                        .fingerprints(options.fingerprint())
                        .build())
                // The pin names one certificate, so there is no host name to check it against.
                .endpointIdentificationAlgorithm(null)
                .applicationProtocols(Transport.ALPN)
                .build();
        ChannelFuture opening = new Bootstrap()
                .group(loop)
                .channel(NioDatagramChannel.class)
                .handler(Transport.configure(new QuicClientCodecBuilder(), DATAGRAMS_A_TICK)
                        .sslContext(tls)
                        .build())
                .connect(options.server());
        Channel socket = opening.channel();
        closed.thenRun(() -> loop.execute(socket::close));
        then(opening, () -> {
            socket.pipeline().addLast(new SocketErrors());
            Future<QuicChannel> handshake = QuicChannel.newBootstrap(socket)
                    .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                    .handler(this)
                    .remoteAddress(options.server())
                    .connect();
            then(
                    handshake,
                    () -> then(handshake.getNow().createStream(QuicStreamType.BIDIRECTIONAL, streamHandler()), greet));
        });
    }

    MatchClient client() {
        if (client == null) {
            throw new IllegalStateException("the client has not joined");
        }
        return client;
    }

    void play(LongConsumer next) {
        player = next;
    }

    @Override
    public void send(ByteBuffer datagram) {
        writeDatagram(Unpooled.copiedBuffer(datagram));
    }

    @Override
    void onMessage(byte type, ByteBuf body) {
        if (type != Messages.WELCOME || client != null) {
            end(Reason.MALFORMED, "the server sent a message of type " + type + " out of place");
            return;
        }
        Messages.Welcome welcome = Messages.Welcome.read(body);
        client = new MatchClient(character, welcome.settings(), welcome.player(), this);
        watchForSilence(options.idleTimeout(), "the server");
        long period = 1_000_000_000L / welcome.settings().tickRate();
        tickAt(System.nanoTime() + ThreadLocalRandom.current().nextLong(period), period);
        welcomed.complete(welcome);
    }

    @Override
    void onDatagram(ByteBuf datagram, long nanos) {
        // Ticks overtake a welcome that was lost. Unacknowledged, they are never built on.
        if (client != null) {
            client.receive(ByteBuffer.wrap(ByteBufUtil.getBytes(datagram)), nanos);
        }
    }

    @Override
    void onEnd(Goodbye goodbye) {
        ended.complete(goodbye);
        welcomed.completeExceptionally(
                new BadInputException(Sockets.name(options.server()), "cannot join: " + goodbye.detail()));
    }

    @Override
    void fail(Throwable cause) {
        if (cause instanceof SSLException && String.valueOf(cause.getMessage()).contains("CERTIFICATE_VERIFY_FAILED")) {
            end(
                    Reason.CERTIFICATE,
                    "the server's certificate does not have the fingerprint given. A self-signed one is new each time the server starts.");
        } else {
            super.fail(cause);
        }
    }

    private void then(Future<?> step, Runnable next) {
        step.addListener(done -> {
            if (!done.isSuccess()) {
                fail(done.cause());
            } else if (!isOver()) {
                next.run();
            }
        });
    }

    /** Ticks missed in a stall are not made up for: the server pauses this player for as long. */
    private void tickAt(long due, long period) {
        loop.schedule(
                () -> {
                    if (!isOver()) {
                        long now = System.nanoTime();
                        tick(now);
                        tickAt(due + (Math.max(0, now - due) / period + 1) * period, period);
                    }
                },
                due - System.nanoTime(),
                TimeUnit.NANOSECONDS);
    }

    private void tick(long now) {
        try {
            if (player != null) {
                player.accept(now);
            } else {
                client().update(now);
                client().send(Input.NONE);
            }
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    private final class SocketErrors extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            // Anybody can forge an ICMP error, so once seated only silence counts.
            if (client == null) {
                end(
                        Reason.FAILED,
                        cause instanceof PortUnreachableException
                                ? "nothing is listening on this UDP port"
                                : cause.toString());
            }
        }
    }
}
