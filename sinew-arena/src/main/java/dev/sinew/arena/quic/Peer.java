package dev.sinew.arena.quic;

import dev.sinew.arena.quic.Goodbye.Reason;
import dev.sinew.core.BadInputException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.LengthFieldPrepender;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicConnectionCloseEvent;
import io.netty.handler.codec.quic.QuicDatagramExtensionEvent;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection: its join stream, its time-outs and its ending. It is the handler of the QUIC channel, whose
 * messages are datagrams. Everything runs on that channel's thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write is a lost packet, or a close that is heard of anyway.
abstract class Peer extends SimpleChannelInboundHandler<ByteBuf> {
    /** How long a goodbye has to be retransmitted in. Netty sends CONNECTION_CLOSE once only, and it may be lost. */
    static final Duration LINGER = Duration.ofSeconds(2);

    private static final int LENGTH_SIZE = 2;

    final EventLoop loop;

    /** Completes when nothing more will be sent. */
    final CompletableFuture<Void> closed = new CompletableFuture<>();

    private @Nullable QuicChannel channel;
    private @Nullable QuicStreamChannel stream;
    private @Nullable Future<?> timer;
    private volatile int maxDatagramSize;
    private volatile boolean over;
    private long heardAt;

    Peer(EventLoop loop) {
        this.loop = loop;
    }

    /** Takes a stream message other than a goodbye. Running off its end counts as malformed. */
    abstract void onMessage(byte type, ByteBuf body);

    abstract void onDatagram(ByteBuf datagram, long nanos);

    /** Called once, as soon as either end has decided to part. */
    abstract void onEnd(Goodbye goodbye);

    /** The room in a datagram; 0 if the other end takes none. Any thread may ask. */
    public final int maxDatagramSize() {
        return maxDatagramSize;
    }

    /** Any thread may ask. */
    final boolean isOver() {
        return over;
    }

    final void write(ByteBuf message) {
        Objects.requireNonNull(stream).writeAndFlush(message);
    }

    final void writeDatagram(ByteBuf datagram) {
        if (over || channel == null) {
            datagram.release();
        } else {
            channel.writeAndFlush(datagram);
        }
    }

    /** Ends the connection after a time, unless {@link #watchForSilence} is called first. */
    final void joinWithin(Duration timeout, String otherwise) {
        after(timeout.toNanos(), () -> end(Reason.TIMEOUT, otherwise));
    }

    /** From now on, ends the connection if no datagram comes for a time. */
    final void watchForSilence(Duration timeout, String who) {
        heardAt = System.nanoTime();
        checkSilence(timeout, who);
    }

    /** Tells the other end why, and closes when it does or after {@link #LINGER}. Only the first ending counts. */
    final void end(Reason reason, String detail) {
        Goodbye goodbye = new Goodbye(reason, detail);
        if (!finish(goodbye)) {
            return;
        }
        if (stream == null || !stream.isActive()) {
            close(reason);
        } else {
            after(LINGER.toNanos(), () -> close(reason));
            write(Messages.write(goodbye));
        }
    }

    /** The handler for the join stream. */
    final ChannelHandler streamHandler() {
        return new ChannelInitializer<QuicStreamChannel>() {
            @Override
            protected void initChannel(QuicStreamChannel opened) {
                if (stream != null) {
                    end(Reason.MALFORMED, "a second stream was opened");
                    return;
                }
                stream = opened;
                opened.pipeline()
                        .addLast(
                                new LengthFieldBasedFrameDecoder(
                                        LENGTH_SIZE + Messages.MAX_SIZE, 0, LENGTH_SIZE, 0, LENGTH_SIZE),
                                new LengthFieldPrepender(LENGTH_SIZE),
                                new StreamReader());
            }
        };
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        channel = (QuicChannel) context.channel();
        channel.closeFuture().addListener(done -> {
            onClosed();
            cancelTimer();
            closed.complete(null);
        });
    }

    /** The channel has closed, perhaps with no goodbye. */
    void onClosed() {
        finish(new Goodbye(Reason.FAILED, "the connection was closed"));
    }

    @Override
    protected final void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
        if (!over) {
            heardAt = System.nanoTime();
            onDatagram(datagram, heardAt);
        }
    }

    @Override
    public final void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof QuicDatagramExtensionEvent datagrams) {
            maxDatagramSize = datagrams.maxLength();
        } else if (event instanceof QuicConnectionCloseEvent close) {
            Reason reason = close.isApplicationClose() ? Reason.of(close.error()) : Reason.FAILED;
            String why = close.isApplicationClose() ? reason.label() : "QUIC error " + close.error();
            finish(new Goodbye(reason, "the other end closed the connection (" + why + ")"));
            close(reason);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(cause);
    }

    void fail(Throwable cause) {
        if (cause instanceof BadInputException) {
            end(Reason.MALFORMED, String.valueOf(cause.getMessage()));
        } else {
            end(Reason.FAILED, cause.toString());
        }
    }

    private boolean finish(Goodbye goodbye) {
        if (over) {
            return false;
        }
        over = true;
        onEnd(goodbye);
        return true;
    }

    private void close(Reason reason) {
        cancelTimer();
        QuicChannel open = channel;
        if (open == null || !open.isRegistered()) {
            closed.complete(null);
        } else {
            // Not from inside the codec, which goes on using the connection after it has called a handler.
            loop.execute(() -> open.close(true, reason.code, Unpooled.EMPTY_BUFFER));
        }
    }

    private void checkSilence(Duration timeout, String who) {
        long left = heardAt + timeout.toNanos() - System.nanoTime();
        if (left > 0) {
            after(left, () -> checkSilence(timeout, who));
        } else {
            end(Reason.TIMEOUT, who + " sent nothing for " + timeout.toMillis() / 1000.0 + " s");
        }
    }

    private void after(long nanos, Runnable task) {
        cancelTimer();
        timer = loop.schedule(task, nanos, TimeUnit.NANOSECONDS);
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    private final class StreamReader extends SimpleChannelInboundHandler<ByteBuf> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf message) {
            try {
                byte type = message.readByte();
                if (type == Messages.GOODBYE) {
                    Goodbye goodbye = Messages.readGoodbye(message);
                    finish(goodbye);
                    close(goodbye.reason());
                } else if (!over) {
                    onMessage(type, message);
                }
            } catch (IndexOutOfBoundsException e) {
                end(Reason.MALFORMED, "a message on the join stream ends early, or holds a number out of range");
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (cause instanceof DecoderException) {
                end(Reason.MALFORMED, "a message on the join stream is over " + Messages.MAX_SIZE + " bytes long");
            } else {
                fail(cause);
            }
        }
    }
}
