package dev.sinew.soft.body;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.OutputFiles;
import dev.sinew.soft.internal.Archive;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.CRC32;

/**
 * A world in mid-operation, to and from a file. Given the same calls, a world that has been read goes on with the same
 * bits as the one that was written, and writing does not disturb that one. Use it on the world's thread, between steps.
 */
public final class SavedSession {
    /** The version of the files that are written. */
    public static final int VERSION = 2;

    /** The most bodies in a file. */
    public static final int MAX_BODIES = 256;

    /** The most that the bodies times the colliders may come to in a file. */
    public static final int MAX_PAIRS = 16_384;

    private static final byte[] MARK = "Sinew soft session\n\0".getBytes(StandardCharsets.US_ASCII);

    private static final String IMAGE = "sinew.image.";

    /** The mark, then the version, and the length and checksum of the rest. */
    private static final int HEADER = MARK.length + 3 * Integer.BYTES;

    private final SoftWorld world;
    private final Map<String, byte[]> attachments = new TreeMap<>();

    private SavedSession(SoftWorld world) {
        this.world = world;
    }

    /** A session that writes a world as it is at the time of writing. */
    public static SavedSession of(SoftWorld world) {
        return new SavedSession(world);
    }

    /** A session of the world that a body is in. A lone body is read back as a world's only one. */
    public static SavedSession of(SoftBody body) {
        return new SavedSession(body.world());
    }

    /** Whether a file starts as a session does. */
    public static boolean recognises(Path file) {
        return InputFiles.startsWith(InputFiles.head(file, MARK.length), MARK);
    }

    /**
     * Reads a file.
     *
     * @throws BadInputException if it is no session, is damaged, or is of a later version
     */
    public static SavedSession read(Path file) {
        return read(file.toString(), InputFiles.read(file));
    }

    /** As {@link #read(Path)}, from memory. The name is for messages. */
    public static SavedSession read(String name, byte[] file) {
        if (!InputFiles.startsWith(file, MARK)) {
            throw new BadInputException(name, "is not a saved session");
        }
        ByteBuffer bytes = ByteBuffer.wrap(file).position(MARK.length);
        Archive archive = Archive.reading(name, bytes);
        int version = archive.integer(0);
        if (version > VERSION) {
            throw new BadInputException(
                            name,
                            "is a saved session of version " + version + ", and this Sinew reads up to " + VERSION)
                    .withRemedy("Open it with a newer Sinew.");
        }
        archive.require(version > 0, "its version is " + version);
        int length = archive.integer(0);
        archive.require(length <= file.length - HEADER, "it has been cut short");
        archive.require(
                archive.integer(0) == checksum(file, HEADER) && length == bytes.remaining(), "its checksum is wrong");
        SavedSession session = new SavedSession(new SoftWorld());
        try {
            session.transfer(archive, version);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(name, "is damaged: " + e.getMessage(), e);
        }
        archive.require(!bytes.hasRemaining(), "there is more after its end");
        return session;
    }

    /** The world. Its bodies, colliders and links, and each body's grabs and bindings, are in the order that they had. */
    public SoftWorld world() {
        return world;
    }

    /** Keeps a copy of your own data with the world, such as a clock or a score. Returns this session. */
    public SavedSession attach(String name, byte[] data) {
        attachments.put(name, data.clone());
        return this;
    }

    /** A copy of what was attached under a name. */
    public Optional<byte[]> attachment(String name) {
        return Optional.ofNullable(attachments.get(name)).map(byte[]::clone);
    }

    /**
     * Keeps a PNG or JPEG with the world. The command and the viewer draw the first body with those named {@code outside}
     * and {@code inside}, or {@code inside_2} for cuts in region 2. Returns this session.
     */
    public SavedSession attachImage(String name, Texture image) {
        return attach(IMAGE + name, image.bytes());
    }

    /** The image that was attached under a name. */
    public Optional<Texture> image(String name) {
        return attachment(IMAGE + name)
                .filter(bytes -> bytes.length > 0)
                .map(bytes -> new Texture(
                        name,
                        bytes[0] == (byte) 0xFF ? "image/jpeg" : "image/png",
                        Texture.Wrap.REPEAT,
                        Texture.Wrap.REPEAT,
                        bytes::clone));
    }

    /**
     * Writes a file, whole or not at all.
     *
     * @throws IllegalArgumentException if the world is past {@link #MAX_BODIES} or {@link #MAX_PAIRS}, or takes over 1 GiB
     */
    public void write(Path file) {
        OutputFiles.write(file, this::write);
    }

    /** As {@link #write(Path)}, to a stream that is left open. */
    public void write(OutputStream out) throws IOException {
        Archive archive = Archive.writing();
        transfer(archive, VERSION);
        byte[] contents = archive.toBytes();
        if (contents.length > InputFiles.MAX_BYTES - HEADER) {
            throw new IllegalArgumentException("a session holds up to 1 GiB, and this world takes more");
        }
        out.write(ByteBuffer.allocate(HEADER)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MARK)
                .putInt(VERSION)
                .putInt(contents.length)
                .putInt(checksum(contents, 0))
                .array());
        out.write(contents);
    }

    private void transfer(Archive archive, int version) {
        List<String> names = new ArrayList<>(attachments.keySet());
        archive.objects(names, name -> archive.text(name == null ? "" : name));
        for (String name : names) {
            attachments.put(name, archive.blob(attachments.getOrDefault(name, new byte[0])));
        }
        world.transfer(archive);
        if (version >= 2) {
            world.landings.transfer(archive);
        }
    }

    private static int checksum(byte[] bytes, int from) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, from, bytes.length - from);
        return (int) checksum.getValue();
    }
}
