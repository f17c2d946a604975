package dev.sinew.core.support;

import dev.sinew.core.BadInputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.UUID;

/** The next state of one file, waiting in a temporary file beside it. If it is never opened, the next state is to be gone. */
final class StagedFile {
    private static final int MAX_LINKS = 40;

    /** Large, since each write waits for the disk: a crash after the move must not find the new file empty. */
    private static final int BUFFER_BYTES = 1 << 20;

    private final Path target;
    private final Path file;
    private final Path next;
    private final Path previous;
    private boolean opened;
    private boolean landed;

    StagedFile(Path target) {
        this.target = target;
        file = resolve(target);
        String name = ".sinew-" + UUID.randomUUID();
        next = file.resolveSibling(name + ".tmp");
        previous = file.resolveSibling(name + ".old");
    }

    /** Where a target's bytes go: moving onto a symbolic link would replace the link, and not the file that it names. */
    static Path resolve(Path target) {
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new BadInputException(target.toString(), "cannot be written: it is a folder or a device, not a file");
        }
        try {
            Path file = target.toAbsolutePath();
            for (int links = 0; Files.isSymbolicLink(file); links++) {
                if (links == MAX_LINKS) {
                    throw new IOException("its symbolic links form a loop");
                }
                file = file.resolveSibling(Files.readSymbolicLink(file));
            }
            return file.resolveSibling("").toRealPath().resolve(file.getFileName());
        } catch (IOException e) {
            throw unwritable(target, e);
        }
    }

    static BadInputException unwritable(Path target, IOException cause) {
        return new BadInputException(target.toString(), "cannot be written: " + IoFailures.describe(cause), cause);
    }

    /** The file as the user named it. */
    Path target() {
        return target;
    }

    /** Creates the temporary file. One that will replace another stays private until it has that one's mode. */
    OutputStream open() throws IOException {
        if (replacesPosixFile()) {
            Files.createFile(
                    next,
                    PosixFilePermissions.asFileAttribute(
                            EnumSet.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE)));
        } else {
            Files.createFile(next);
        }
        opened = true;
        return Files.newOutputStream(next, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
    }

    /** Writes to what {@link #open} gave, and gives the file the mode and owner of the old one. */
    void fill(OutputStream stream, OutputFiles.Content content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(stream, BUFFER_BYTES)) {
            content.writeTo(out);
        }
        if (replacesPosixFile()) {
            PosixFileAttributes old = Files.readAttributes(file, PosixFileAttributes.class);
            PosixFileAttributeView view = Files.getFileAttributeView(next, PosixFileAttributeView.class);
            try {
                view.setGroup(old.group());
                view.setOwner(old.owner());
            } catch (FileSystemException e) {
                // Only root may give a file away.
            }
            if (!view.readAttributes().permissions().equals(old.permissions())) {
                view.setPermissions(old.permissions());
            }
        }
    }

    private boolean replacesPosixFile() {
        return Files.exists(file)
                && file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    boolean changesNothing() throws IOException {
        return opened && Files.exists(file) && Files.mismatch(file, next) < 0;
    }

    /** Keeps the old file under another name, so that {@link #undo} can bring it back. */
    void setAside() throws IOException {
        if (Files.exists(file)) {
            Files.move(file, previous, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    void land() throws IOException {
        if (opened) {
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
            landed = true;
        } else {
            Files.deleteIfExists(file);
        }
    }

    void undo() throws IOException {
        if (Files.exists(previous)) {
            Files.move(previous, file, StandardCopyOption.ATOMIC_MOVE);
        } else if (landed) {
            Files.delete(file);
        }
    }

    void dropPrevious() throws IOException {
        Files.deleteIfExists(previous);
    }

    void discard() throws IOException {
        Files.deleteIfExists(next);
    }
}
