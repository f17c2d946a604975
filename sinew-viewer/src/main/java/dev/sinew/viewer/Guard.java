package dev.sinew.viewer;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps other web sites out of the viewer, and the viewer's page away from other sites. */
final class Guard {
    /** Any port, since a tunnel may change it. A site that points its own name at this machine still sends that name. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?");

    private static final Pattern IMPORT_MAP = Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");

    private final String policy;

    /** Allows the page's import map, by its hash, as the only script that is not a file of the viewer's. */
    Guard(String page) {
        Matcher map = IMPORT_MAP.matcher(page.replace("\r\n", "\n"));
        if (!map.find()) {
            throw new IllegalStateException("the page has no import map");
        }
        policy = "default-src 'self'; script-src 'self' 'sha256-" + sha256(map.group(1))
                + "'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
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
        request.header("Content-Security-Policy", policy).header("X-Content-Type-Options", "nosniff");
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
