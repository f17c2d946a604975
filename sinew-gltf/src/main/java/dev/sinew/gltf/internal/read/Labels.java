package dev.sinew.gltf.internal.read;

/** Keeps a name that is about to be repeated, in other names or in messages, from multiplying a file's size. */
final class Labels {
    private static final int MAX_LENGTH = 256;

    private Labels() {}

    static String brief(String name) {
        return name.length() <= MAX_LENGTH ? name : name.substring(0, MAX_LENGTH);
    }
}
