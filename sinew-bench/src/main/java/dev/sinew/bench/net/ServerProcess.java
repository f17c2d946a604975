package dev.sinew.bench.net;

import dev.sinew.arena.match.MatchSettings;
import dev.sinew.arena.quic.QuicServer;
import dev.sinew.arena.quic.QuietLibraries;
import dev.sinew.arena.quic.ServerOptions;
import dev.sinew.character.GameCharacter;
import dev.sinew.rewind.hitbox.PosedBody;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;

/** The benchmark's server. Its arguments are the model, matches, seats, tick rate and datagram size. */
final class ServerProcess {
    enum Question {
        ADDRESS,
        TIMINGS,
        HEAP
    }

    record Address(int port, String fingerprint) {}

    private ServerProcess() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        QuietLibraries.apply();
        GameCharacter character = Worker.character(args[0]);
        new PosedBody(character.body()).warmUp();
        MatchSettings settings = MatchSettings.of(Integer.parseInt(args[3]), Integer.parseInt(args[2]))
                .withDatagramSize(Integer.parseInt(args[4]));
        ServerOptions options = new ServerOptions().matches(Integer.parseInt(args[1]));
        try (QuicServer server = QuicServer.start(character, settings, options)) {
            Worker.serve(line -> switch (Question.valueOf(line)) {
                case ADDRESS -> new Address(server.address().getPort(), server.fingerprint());
                case TIMINGS -> server.takeTimings();
                case HEAP -> liveHeap();
            });
        }
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
