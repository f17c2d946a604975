package dev.sinew.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class ServerTest {
    private static final Viewer VIEWER = Viewer.builder().start(0);
    private static final int PORT = VIEWER.address().getPort();
    private static final String HOST = "Host: 127.0.0.1:" + PORT;
    private static final String TOKEN = "?" + VIEWER.address().getQuery();
    private static final String UPGRADE =
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";

    @AfterAll
    static void stop() {
        VIEWER.close();
    }

    /** Through a bare socket, since the JDK's client will not send another Host. */
    private static int status(String path, String... headers) throws IOException {
        try (Socket socket = new Socket(VIEWER.address().getHost(), PORT)) {
            String request = "GET " + path + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            String line = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.US_ASCII))
                    .readLine();
            return Integer.parseInt(line.substring(9, 12));
        }
    }

    @Test
    void servesThePageAndThreeFromTheClassPath() throws IOException {
        assertThat(status("/" + TOKEN, HOST)).isEqualTo(200);
        assertThat(status("/main.js", "Host: localhost:9000", "Origin: http://localhost:9000"))
                .isEqualTo(200);
        assertThat(status("/three/build/three.module.min.js", HOST)).isEqualTo(200);
    }

    @Test
    void refusesAnotherHostName() throws IOException {
        assertThat(status("/" + TOKEN, "Host: example.test:" + PORT)).isEqualTo(403);
        assertThat(status("/main.js", "Host: localhost.example.test")).isEqualTo(403);
        assertThat(status("/views/soft" + TOKEN, "Host: example.test", "Origin: http://example.test", UPGRADE))
                .isEqualTo(403);
    }

    @Test
    void opensASocketOnlyForItsOwnPage() throws IOException {
        assertThat(status("/views/character" + TOKEN, HOST, "Origin: http://127.0.0.1:" + PORT, UPGRADE))
                .isEqualTo(101);
        for (String origin : List.of("http://example.test", "http://127.0.0.1:1", "null")) {
            assertThat(status("/views/character" + TOKEN, HOST, "Origin: " + origin, UPGRADE))
                    .as(origin)
                    .isEqualTo(403);
        }
    }

    @Test
    void pageAndSocketsNeedThisViewersToken() throws IOException {
        String another;
        try (Viewer other = Viewer.builder().start(0)) {
            another = "?" + other.address().getQuery();
        }
        for (String query : List.of("", "?token=", TOKEN.substring(0, TOKEN.length() - 1), another)) {
            assertThat(status("/" + query, HOST)).as(query).isEqualTo(403);
            assertThat(status("/index.html" + query, HOST)).as(query).isEqualTo(403);
            for (String view : List.of("character", "match", "soft")) {
                assertThat(status("/views/" + view + query, HOST, UPGRADE))
                        .as(query)
                        .isEqualTo(403);
            }
        }
        assertThat(status("/views/character;.js", HOST, UPGRADE)).isNotEqualTo(101);
        assertThat(status("/views/character/x.js", HOST, UPGRADE)).isNotEqualTo(101);
    }

    @Test
    void servesNoOtherFile() throws IOException {
        for (String path :
                List.of("/pom.xml", "/../Viewer.class", "/%2e%2e/Viewer.class", "/three/../../../../MANIFEST.MF")) {
            assertThat(status(path + TOKEN, HOST)).as(path).isIn(400, 404);
        }
    }

    @Test
    void takenPortIsNamed() {
        assertThatThrownBy(() -> Viewer.builder().start(PORT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("port " + PORT);
    }
}
