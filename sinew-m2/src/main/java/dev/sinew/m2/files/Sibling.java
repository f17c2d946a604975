package dev.sinew.m2.files;

import java.util.Locale;

/**
 * A file that a model refers to, by name, by id or by both.
 *
 * @param kind what the file is
 * @param path for a texture, its path from the client's root as the model gives it, with backslashes and in any letter
 *     case; for the other kinds, its name in the model's own folder; empty where only the id is known
 * @param fileId its unsigned id in clients from 7.0 on, or 0
 */
public record Sibling(Kind kind, String path, int fileId) {
    /** The kinds of file that a model refers to. */
    public enum Kind {
        /** One sequence's keys. */
        ANIM,
        /** One level of detail's triangles. */
        SKIN,
        /** A skeleton. */
        SKEL,
        /** A texture. */
        BLP;

        /** Returns the usual file extension, without its dot. */
        public String extension() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Returns the path or, lacking one, a name made from the id, for messages. */
    public String label() {
        return path.isEmpty() ? Integer.toUnsignedString(fileId) + "." + kind.extension() : path;
    }
}
