package dev.sinew.viewer.internal.wire;

import dev.sinew.core.BadInputException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes one page's requests to its scene, and turns failures into messages. Thread-safe. */
public final class Conversation implements AutoCloseable {
    /** After a stall a scene carries on from where it was, rather than catch up. */
    private static final double LONGEST_FRAME = 0.25;

    private final Supplier<Scene> opener;
    private final Consumer<Packet> page;
    private @Nullable Scene scene;
    private boolean closed;

    public Conversation(Supplier<Scene> opener, Consumer<Packet> page) {
        this.opener = opener;
        this.page = page;
    }

    /** Opens the scene, which may take a while. */
    public synchronized void open() {
        if (closed) {
            return;
        }
        try {
            Scene opened = opener.get();
            scene = opened;
            opened.introduce(page);
            page.accept(new Packet("ready"));
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    public synchronized void hear(String text) {
        if (scene == null) {
            return;
        }
        double seconds;
        try {
            Request request = new Request(text);
            if (!request.type().equals("frame")) {
                scene.handle(request, page);
                return;
            }
            seconds = Math.min(request.number("seconds", 0, Double.MAX_VALUE), LONGEST_FRAME);
        } catch (RuntimeException e) {
            page.accept(Packet.notice(describe(e)));
            return;
        }
        try {
            page.accept(scene.frame(seconds, page));
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (scene != null) {
            scene.close();
            scene = null;
        }
    }

    private void fail(RuntimeException problem) {
        page.accept(new Packet("failure").put("text", describe(problem)));
        close();
    }

    private static String describe(RuntimeException problem) {
        boolean expected = problem instanceof BadInputException || problem instanceof IllegalArgumentException;
        return expected ? String.valueOf(problem.getMessage()) : "A fault in Sinew: " + problem;
    }
}
