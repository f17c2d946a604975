package dev.sinew.viewer;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps other users of the machine and other web sites out of the viewer, and the viewer's page away from other sites. */
final class Guard {
    /** Any port, since a tunnel may change it. A site that points its own name at this machine still sends that name. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?");

    private static final Pattern IMPORT_MAP = Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");

    /** Sinew's and three.js's own code, which is the same for everyone and which a page loads with no query. */
    private static final Pattern PUBLIC = Pattern.compile("[\\w/.-]+\\.(js|css|svg)");

    private static final int TOKEN_BYTES = 24;

    private final String policy;
    private final String token;

    /** Allows the page's import map, by its hash, as the only script that is not a file of the viewer's. */
    Guard(String page) {
        Matcher map = IMPORT_MAP.matcher(page.replace("\r\n", "\n"));
        if (!map.find()) {
            throw new IllegalStateException("the page has no import map");
        }
        policy = "default-src 'self'; script-src 'self' 'sha256-" + sha256(map.group(1))
                + "'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
        byte[] secret = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(secret);
        token = HexFormat.of().formatHex(secret);
    }

    /** What the page and its sockets must have in their address. Not a cookie, which would go to every port's server. */
    String token() {
        return token;
    }

    void check(Context request) {
        String host = request.header("Host");
        String origin = request.header("Origin");
        if (host == null || !LOOPBACK.matcher(host).matches()) {
            throw new ForbiddenResponse("The viewer answers only to 127.0.0.1 and localhost.");
        }
        if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
            throw new ForbiddenResponse("The viewer answers only to its own page.");
        }
        boolean open = request.header("Upgrade") == null
                && PUBLIC.matcher(request.path()).matches();
        if (!open && !hasToken(request)) {
            throw new ForbiddenResponse(
                    "Open the whole address that the viewer printed. Its token is new at each start.");
        }
        request.header("Content-Security-Policy", policy)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin");
    }

    private boolean hasToken(Context request) {
        String given = request.queryParam("token");
        return given != null
                && MessageDigest.isEqual(
                        given.getBytes(StandardCharsets.UTF_8), token.getBytes(StandardCharsets.UTF_8));
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
