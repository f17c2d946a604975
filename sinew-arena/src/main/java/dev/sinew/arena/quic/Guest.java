package dev.sinew.arena.quic;

import dev.sinew.arena.match.Link;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.arena.match.Seat;
import dev.sinew.arena.quic.Goodbye.Reason;
import dev.sinew.core.BadInputException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.jspecify.annotations.Nullable;

/** The server's end of one connection. The match's thread calls {@link #deliver} and the {@link Link} methods. */
final class Guest extends Peer implements Link {
    private static final int INBOX = 16;
    private static final int OUTBOX_TICKS = 3;
    private static final int LEAST_DATAGRAM = 256;

    private record Arrival(ByteBuffer bytes, long nanos) {}

    final InetSocketAddress address;

    private final Lobby lobby;
    private final Metrics metrics;
    private final Queue<Arrival> inbox = new ArrayBlockingQueue<>(INBOX);
    private final Queue<ByteBuf> outbox;

    /** Datagrams past the first rate are dropped, and past the second they end the connection. */
    private final Bucket allowed;

    private final Bucket tolerated;
    private @Nullable MatchLoop match;

    /** The match thread's. */
    private boolean malformed;

    Guest(EventLoop loop, InetSocketAddress address, Lobby lobby, Metrics metrics, MatchSettings settings) {
        super(loop);
        int tickRate = settings.tickRate();
        outbox = new ArrayBlockingQueue<>(OUTBOX_TICKS * settings.datagramsATick());
        this.address = address;
        this.lobby = lobby;
        this.metrics = metrics;
        allowed = new Bucket(2.0 * tickRate, tickRate, System.nanoTime());
        tolerated = new Bucket(4.0 * tickRate, 20.0 * tickRate, System.nanoTime());
    }

    boolean isSeated() {
        return match != null;
    }

    @Override
    void onMessage(byte type, ByteBuf body) {
        if (type != Messages.HELLO || match != null) {
            end(Reason.MALFORMED, "a message of type " + type + " is out of place");
        } else if (maxDatagramSize() < LEAST_DATAGRAM) {
            end(Reason.MALFORMED, "the client must take QUIC datagrams of " + LEAST_DATAGRAM + " bytes");
        } else {
            match = lobby.seat(this, Messages.Hello.read(body));
        }
    }

    void welcome(Messages.Welcome welcome) {
        if (!isOver()) {
            watchForSilence(lobby.idleTimeout, "the client");
            lobby.report(this, "joined match " + welcome.match() + " as player " + welcome.player());
            write(welcome.write());
        }
    }

    @Override
    void onDatagram(ByteBuf datagram, long nanos) {
        if (match == null) {
            end(Reason.MALFORMED, "a datagram came before joining");
        } else if (!tolerated.take(nanos)) {
            end(Reason.FLOOD, "the client sends far more than a datagram a tick");
        } else if (!allowed.take(nanos)) {
            metrics.dropped(Metrics.Drop.OVER_RATE);
        } else {
            offer(inbox, new Arrival(ByteBuffer.wrap(ByteBufUtil.getBytes(datagram)), nanos), Metrics.Drop.INBOX);
        }
    }

    @Override
    void onEnd(Goodbye goodbye) {
        if (match != null) {
            match.remove(this);
            match = null;
        }
        metrics.closed(goodbye.reason());
        // The detail may be the client's own words.
        lobby.report(this, goodbye.reason().label() + ": " + goodbye.detail().replaceAll("[^ -~]", "?"));
    }

    /** Hands what has arrived to the guest's seat. */
    void deliver(Seat seat) {
        for (int left = inbox.size(); left > 0 && !malformed; left--) {
            Arrival arrival = inbox.poll();
            try {
                if (arrival != null) {
                    seat.receive(arrival.bytes, arrival.nanos);
                }
            } catch (BadInputException e) {
                malformed = true;
                loop.execute(() -> fail(e));
            }
        }
    }

    @Override
    public void send(ByteBuffer datagram) {
        byte[] bytes = new byte[datagram.remaining()];
        datagram.get(bytes);
        offer(outbox, Unpooled.wrappedBuffer(bytes), Metrics.Drop.OUTBOX);
    }

    void flush() {
        for (ByteBuf datagram = outbox.poll(); datagram != null; datagram = outbox.poll()) {
            writeDatagram(datagram);
        }
    }

    /** The oldest gives way: each tick makes those before it all but useless. */
    private <T> void offer(Queue<T> queue, T datagram, Metrics.Drop drop) {
        while (!queue.offer(datagram)) {
            queue.poll();
            metrics.dropped(drop);
        }
    }
}
