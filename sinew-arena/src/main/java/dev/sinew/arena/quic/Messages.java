package dev.sinew.arena.quic;

import dev.sinew.arena.match.MatchSettings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** The messages of the join stream, without the length that goes before each. */
final class Messages {
    /** Counts changes to these messages and to the match's datagrams. */
    static final int VERSION = 2;

    static final int MAX_SIZE = 1024;
    static final int MAX_SECRET_SIZE = 512;
    static final byte HELLO = 1;
    static final byte WELCOME = 2;
    static final byte GOODBYE = 3;

    private static final int FINGERPRINT_SIZE = 32;
    private static final int MAX_DETAIL_CHARS = 300;

    private Messages() {}

    /** What a client asks for. The match is a number or {@link JoinOptions#ANY_MATCH}. */
    record Hello(int version, String character, int match, String secret) {
        /** Only the version is read of another version's message, whose layout is unknown. */
        static Hello read(ByteBuf in) {
            int version = in.readUnsignedShort();
            if (version != VERSION) {
                return new Hello(version, "", JoinOptions.ANY_MATCH, "");
            }
            String character = ByteBufUtil.hexDump(in.readSlice(FINGERPRINT_SIZE));
            return new Hello(version, character, in.readShort(), in.toString(StandardCharsets.UTF_8));
        }

        ByteBuf write() {
            return Unpooled.buffer()
                    .writeByte(HELLO)
                    .writeShort(version)
                    .writeBytes(HexFormat.of().parseHex(character))
                    .writeShort(match)
                    .writeBytes(secret.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Where a client has been seated. */
    record Welcome(int match, int player, MatchSettings settings) {
        static Welcome read(ByteBuf in) {
            return new Welcome(in.readUnsignedShort(), in.readUnsignedShort(), MatchSettings.read(in.nioBuffer()));
        }

        ByteBuf write() {
            ByteBuffer bytes = ByteBuffer.allocate(MatchSettings.WIRE_SIZE);
            settings.write(bytes);
            return Unpooled.buffer()
                    .writeByte(WELCOME)
                    .writeShort(match)
                    .writeShort(player)
                    .writeBytes(bytes.flip());
        }
    }

    static Goodbye readGoodbye(ByteBuf in) {
        return new Goodbye(Goodbye.Reason.of(in.readUnsignedByte()), in.toString(StandardCharsets.UTF_8));
    }

    static ByteBuf write(Goodbye goodbye) {
        String detail = goodbye.detail();
        return Unpooled.buffer()
                .writeByte(GOODBYE)
                .writeByte(goodbye.reason().code)
                .writeBytes(detail.substring(0, Math.min(detail.length(), MAX_DETAIL_CHARS))
                        .getBytes(StandardCharsets.UTF_8));
    }

    static String checkSecret(String secret) {
        if (secret.getBytes(StandardCharsets.UTF_8).length > MAX_SECRET_SIZE) {
            throw new IllegalArgumentException("a join secret may be at most " + MAX_SECRET_SIZE + " bytes long");
        }
        return secret;
    }
}
