package dev.sinew.bench.net;

import dev.sinew.arena.load.Squad;
import dev.sinew.arena.quic.JoinOptions;
import dev.sinew.arena.quic.QuietLibraries;
import dev.sinew.character.GameCharacter;
import dev.sinew.rewind.hitbox.PosedBody;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;

/** The benchmark's bots. Its arguments are the model, port, fingerprint and players; a line is the seconds to play. */
final class BotsProcess {
    private BotsProcess() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        QuietLibraries.apply();
        GameCharacter character = Worker.character(args[0]);
        new PosedBody(character.body()).warmUp();
        InetSocketAddress server = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[1]));
        JoinOptions options =
                JoinOptions.of(server, args[2]).withTimeouts(Duration.ofMinutes(1), Duration.ofMinutes(1));
        try (Squad squad = Squad.join(character, options, Integer.parseInt(args[3]), 1)) {
            Worker.serve(seconds -> squad.play(Duration.ofSeconds(Long.parseLong(seconds)), () -> {}));
        }
    }
}
