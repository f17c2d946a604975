package dev.sinew.arena.quic;

import dev.sinew.arena.match.JudgedShot;
import dev.sinew.arena.match.MatchServer;
import dev.sinew.arena.match.Seat;
import dev.sinew.arena.quic.Goodbye.Reason;
import dev.sinew.match.log.ShotRecord;
import io.netty.channel.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One match and the thread that ticks it. That thread meets the network thread only at queues that neither waits on,
 * so no client, handshake or disk can hold a tick up.
 */
final class MatchLoop {
    /** After a stall, up to this many ticks are made up for at once. More would overflow the queues. */
    private static final int MAX_CATCH_UP = 2;

    private static final Duration STALLED = Duration.ofSeconds(5);

    final int number;

    private final MatchServer server;
    private final EventLoop network;
    private final Metrics.OfMatch meters;
    private final @Nullable BackgroundLog log;
    private final Consumer<String> events;
    private final Thread thread;

    /** Joins and partings, in order. A connection causes at most one of each. */
    private final Queue<Runnable> changes = new ConcurrentLinkedQueue<>();

    /** The match thread's. */
    private final Map<Guest, Seat> seats = new LinkedHashMap<>();

    /** The network thread's. It runs ahead of {@link #seats}, so a guest that it has room for is sure of a seat. */
    private final List<Guest> guests = new ArrayList<>();

    private final AtomicBoolean sendPending = new AtomicBoolean();
    private volatile int players;
    private volatile long tickedAt = System.nanoTime();
    private volatile boolean running = true;

    MatchLoop(
            int number,
            MatchServer server,
            EventLoop network,
            Metrics metrics,
            @Nullable BackgroundLog log,
            Consumer<String> events) {
        this.number = number;
        this.server = server;
        this.network = network;
        this.log = log;
        this.events = events;
        meters = metrics.new OfMatch(number, server.settings().tickRate());
        metrics.gauge("players", "Players seated", () -> players, "match", Integer.toString(number));
        thread = new Thread(this::run, "sinew-match-" + number);
    }

    void start() {
        thread.start();
    }

    /** Waits for the tick in progress. */
    void stop() {
        running = false;
        try {
            thread.join(STALLED.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    int players() {
        return players;
    }

    boolean isTicking() {
        return running && System.nanoTime() - tickedAt < STALLED.toNanos();
    }

    /** On the network thread. */
    boolean hasRoom() {
        return running && guests.size() < server.settings().capacity();
    }

    /** On the network thread, when there is room. */
    void add(Guest guest) {
        guests.add(guest);
        players = guests.size();
        changes.add(() -> {
            Seat seat = server.join(guest).orElseThrow();
            seats.put(guest, seat);
            network.execute(() -> guest.welcome(new Messages.Welcome(number, seat.player(), server.settings())));
        });
    }

    /** On the network thread. */
    void remove(Guest guest) {
        guests.remove(guest);
        players = guests.size();
        changes.add(() -> Objects.requireNonNull(seats.remove(guest)).leave());
    }

    private void run() {
        long period = 1_000_000_000L / server.settings().tickRate();
        long due = System.nanoTime();
        try {
            while (running) {
                long now = System.nanoTime();
                if (now - due < 0) {
                    LockSupport.parkNanos(due - now);
                    continue;
                }
                long skipped = Math.max(0, (now - due) / period - MAX_CATCH_UP);
                meters.skipped(skipped);
                due += (1 + skipped) * period;
                tick(now);
            }
        } catch (RuntimeException | Error e) {
            running = false;
            events.accept("match " + number + " failed: " + e);
            network.execute(() -> List.copyOf(guests).forEach(guest -> guest.end(Reason.FAILED, "the match failed")));
            throw e;
        }
    }

    private void tick(long start) {
        for (Runnable change = changes.poll(); change != null; change = changes.poll()) {
            change.run();
        }
        seats.forEach(Guest::deliver);
        for (JudgedShot shot : server.tick(start)) {
            meters.judged(shot);
            if (log != null) {
                log.add(ShotRecord.of(server, shot));
            }
        }
        tickedAt = System.nanoTime();
        meters.ticked(tickedAt - start, server.traffic().longestWait());
        if (!seats.isEmpty() && sendPending.compareAndSet(false, true)) {
            network.execute(() -> send(start));
        }
    }

    private void send(long tickStart) {
        sendPending.set(false);
        // A copy, because a write that fails ends its guest.
        List.copyOf(guests).forEach(Guest::flush);
        meters.sent(System.nanoTime() - tickStart);
    }
}
