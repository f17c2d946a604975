package dev.sinew.arena.quic;

import dev.sinew.arena.match.MatchSettings;
import dev.sinew.core.BadInputException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.stream.Stream;

/** The messages of the join stream, without a connection. Netty's frame decoder, which parts them, is left out. */
public final class JoinMessages {
    private JoinMessages() {}

    /** One of each. */
    public static List<byte[]> seeds() {
        return Stream.of(
                        new Messages.Hello(Messages.VERSION, "ab".repeat(32), 0, "secret").write(),
                        new Messages.Welcome(0, 1, MatchSettings.of(64, 2)).write(),
                        Messages.write(new Goodbye(Goodbye.Reason.LEFT, "bye")))
                .map(ByteBufUtil::getBytes)
                .toList();
    }

    /** Reads a message and writes it again. Running off its end is a refusal, as it is for a {@link Peer}. */
    public static void read(byte[] message) {
        ByteBuf in = Unpooled.wrappedBuffer(message);
        try {
            switch (in.readByte()) {
                case Messages.HELLO -> Messages.Hello.read(in).write();
                case Messages.WELCOME -> Messages.Welcome.read(in).write();
                default -> Messages.write(Messages.readGoodbye(in));
            }
        } catch (IndexOutOfBoundsException e) {
            throw new BadInputException("the join stream", "ends early", e);
        }
    }
}
