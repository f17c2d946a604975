package dev.sinew.match.sim;

import dev.sinew.arena.match.Link;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/** One direction of a simulated connection. The same seed and sends give the same arrivals. Not thread-safe. */
public final class SimulatedLink implements Link {
    private record Flight(long arrival, long order, ByteBuffer bytes) {}

    private final PriorityQueue<Flight> flights =
            new PriorityQueue<>(Comparator.comparingLong(Flight::arrival).thenComparingLong(Flight::order));
    private final Supplier<Conditions> conditions;
    private final LongSupplier clock;
    private final SplittableRandom random;
    private long sent;

    /**
     * Creates a link.
     *
     * @param conditions asked at each send, so they may change
     * @param clock the simulated time in nanoseconds
     */
    public SimulatedLink(Supplier<Conditions> conditions, LongSupplier clock, long seed) {
        this.conditions = conditions;
        this.clock = clock;
        random = new SplittableRandom(seed);
    }

    @Override
    public int maxDatagramSize() {
        return 1200;
    }

    @Override
    public void send(ByteBuffer datagram) {
        Conditions now = conditions.get();
        if (random.nextDouble() < now.loss()) {
            return;
        }
        ByteBuffer bytes =
                ByteBuffer.allocate(datagram.remaining()).put(datagram).flip();
        for (int copies = random.nextDouble() < now.duplication() ? 2 : 1; copies > 0; copies--) {
            double millis = Math.max(0, now.roundTrip() / 2 + now.jitter() * random.nextDouble(-1, 1));
            millis += random.nextDouble() < now.reordering() ? random.nextDouble(10, 30) : 0;
            flights.add(new Flight(clock.getAsLong() + (long) (millis * 1e6), sent++, bytes));
        }
    }

    /** Hands over each datagram that has arrived by now, with its time of arrival. */
    public void deliver(ObjLongConsumer<ByteBuffer> receiver) {
        while (!flights.isEmpty() && flights.element().arrival <= clock.getAsLong()) {
            Flight flight = flights.remove();
            receiver.accept(flight.bytes.rewind(), flight.arrival);
        }
    }
}
