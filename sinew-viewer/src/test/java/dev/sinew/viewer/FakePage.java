package dev.sinew.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sinew.viewer.internal.wire.Conversation;
import dev.sinew.viewer.internal.wire.Packet;
import dev.sinew.viewer.internal.wire.Scene;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Talks to a scene as the page does, without a socket, and remembers the last packet of each type. */
final class FakePage implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Received(JsonNode json, ByteBuffer arrays) {}

    final List<String> notices = new ArrayList<>();
    final List<JsonNode> shots = new ArrayList<>();
    private final Map<String, Received> latest = new HashMap<>();
    private final Conversation conversation;

    FakePage(Supplier<Scene> scene) {
        conversation = new Conversation(scene, this::receive);
        conversation.open();
    }

    /** Sends JSON in which single quotes stand for double ones. */
    void send(String type, String fields) {
        conversation.hear(("{'type':'" + type + "'" + (fields.isEmpty() ? "" : ",") + fields + "}").replace('\'', '"'));
    }

    void sendRaw(String text) {
        conversation.hear(text);
    }

    JsonNode frame(double seconds) {
        send("frame", "'seconds':" + seconds);
        assertThat(latest).doesNotContainKey("failure");
        return last("frame");
    }

    void play(double seconds) {
        for (int frame = 0; frame < Math.round(seconds * 16); frame++) {
            frame(1.0 / 16);
        }
    }

    /** Asks for frames, with no time passing, until the background loads make a condition hold. */
    void await(BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(1));
        do {
            assertThat(Instant.now()).isBefore(deadline);
            LockSupport.parkNanos(1_000_000);
            frame(0);
        } while (!condition.getAsBoolean());
    }

    JsonNode last(String type) {
        return received(type).json;
    }

    byte[] bytes(String type, String pointer) {
        JsonNode span = last(type).at(pointer);
        byte[] bytes = new byte[span.path("length").asInt()];
        received(type).arrays.get(span.path("offset").asInt(), bytes);
        return bytes;
    }

    float[] floats(String type, String pointer) {
        JsonNode span = last(type).at(pointer);
        float[] floats = new float[span.path("length").asInt()];
        received(type).arrays.asFloatBuffer().get(span.path("offset").asInt() / 4, floats);
        return floats;
    }

    int[] ints(String type, String pointer) {
        JsonNode span = last(type).at(pointer);
        int[] ints = new int[span.path("length").asInt()];
        received(type).arrays.asIntBuffer().get(span.path("offset").asInt() / 4, ints);
        return ints;
    }

    int arrayBytes(String type) {
        return received(type).arrays.remaining();
    }

    @Override
    public void close() {
        conversation.close();
    }

    private Received received(String type) {
        return Objects.requireNonNull(latest.get(type), () -> "no " + type + " among " + latest.keySet() + notices);
    }

    private void receive(Packet packet) {
        ByteBuffer bytes = packet.encode();
        int length = bytes.getInt();
        JsonNode json;
        try {
            json = JSON.readTree(bytes.array(), bytes.arrayOffset() + 4, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String type = json.path("type").asText();
        latest.put(
                type,
                new Received(
                        json, bytes.position(4 + (length + 3) / 4 * 4).slice().order(ByteOrder.LITTLE_ENDIAN)));
        if (type.equals("notice")) {
            notices.add(json.path("text").asText());
        }
        json.path("rows").forEach(shots::add);
    }
}
