package dev.sinew.m2.format;

/**
 * A texture slot.
 *
 * @param type 0 for a file that the model names; otherwise the game's tables choose it: 1 body, 2 item or cape, 6
 *     hair, 11 to 13 creature skins
 * @param flags 0x1 and 0x2 repeat along u and v
 * @param path from the client's root, with backslashes; may be empty
 * @param fileId the file's id, or 0
 */
public record M2Texture(int type, int flags, String path, int fileId) {}
