package dev.sinew.viewer;

import dev.sinew.core.BadInputException;
import dev.sinew.viewer.internal.wire.Conversation;
import dev.sinew.viewer.internal.wire.Packet;
import dev.sinew.viewer.internal.wire.Scene;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.staticfiles.Location;
import io.javalin.util.JavalinBindException;
import io.javalin.websocket.WsConfig;
import io.javalin.websocket.WsContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Serves the page and three.js from the class path, and a WebSocket for each view. No address names a file on disk: a
 * model's images travel in its view's packets.
 */
final class Server implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String PAGE = "/dev/sinew/viewer/page";
    private static final String THREE = "/META-INF/resources/webjars/three/0.181.1";

    /** Each holds a scene. A page has up to three. */
    private static final int MOST_SOCKETS = 48;

    /** Makes a scene for a page, by the query of its address. */
    @FunctionalInterface
    interface View {
        Scene open(Map<String, List<String>> query);
    }

    private final Map<String, Conversation> conversations = new ConcurrentHashMap<>();
    private final Guard guard = new Guard(indexPage());
    private final Javalin javalin;

    Server(int port, Map<String, View> views) {
        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            // A view that is not in front is silent for as long as the user likes.
            config.jetty.modifyWebSocketServletFactory(sockets -> sockets.setIdleTimeout(Duration.ZERO));
            config.routes.before(guard::check);
            config.routes.wsBeforeUpgrade(guard::check);
            serve(config, "/", PAGE);
            serve(config, "/three", THREE);
            views.forEach((name, view) -> config.routes.ws("/views/" + name, socket -> converse(socket, view)));
        });
        try {
            javalin.start(HOST, port);
        } catch (JavalinBindException e) {
            throw new BadInputException(
                    "port " + port, "is taken or reserved. Choose another, or 0 for any that is free.", e);
        }
    }

    String address() {
        return "http://" + HOST + ":" + javalin.port() + "/?token=" + guard.token();
    }

    @Override
    public void close() {
        javalin.stop();
        conversations.values().forEach(Conversation::close);
    }

    private static void serve(JavalinConfig config, String address, String resources) {
        config.staticFiles.add(files -> {
            files.hostedPath = address;
            files.directory = resources;
            files.location = Location.CLASSPATH;
        });
    }

    private void converse(WsConfig socket, View view) {
        socket.onConnect(page -> {
            if (conversations.size() >= MOST_SOCKETS) {
                page.send(new Packet("failure")
                        .put("text", "Too many pages are open. Close some.")
                        .encode());
                page.closeSession();
                return;
            }
            Map<String, List<String>> query = page.queryParamMap();
            Conversation conversation = new Conversation(() -> view.open(query), packet -> page.send(packet.encode()));
            conversations.put(page.sessionId(), conversation);
            conversation.open();
        });
        socket.onMessage(page -> {
            Conversation conversation = conversations.get(page.sessionId());
            if (conversation != null) {
                conversation.hear(page.message());
            }
        });
        socket.onClose(this::end);
        socket.onError(this::end);
    }

    private void end(WsContext page) {
        Conversation conversation = conversations.remove(page.sessionId());
        if (conversation != null) {
            conversation.close();
        }
    }

    private static String indexPage() {
        try (InputStream in = Objects.requireNonNull(Server.class.getResourceAsStream(PAGE + "/index.html"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
