package dev.sinew.soft.uv;

import dev.sinew.core.support.Decimals;
import dev.sinew.core.support.Require;
import dev.sinew.soft.internal.IntList;
import java.util.Iterator;
import java.util.StringTokenizer;

/** The text of a {@code .tetuv} file: a UV for every wedge, stamped with its mesh's counts. Thread-safe. */
public final class TetUvSidecar {
    /** The first line of a sidecar. */
    public static final String MAGIC = "# MAGES per-wedge tet UV sidecar(.tetuv)";

    /** The version that is written and read. */
    public static final int VERSION = 2;

    private TetUvSidecar() {}

    /** What reading gave. */
    public sealed interface Result {}

    /**
     * A whole sidecar.
     *
     * @param uvs u and v of each wedge, in the order of {@link WedgeUvLayout}; the caller's to keep
     * @param volumeConstraintCount the tets that it was baked for
     * @param particleCount the particles that it was baked for
     */
    @SuppressWarnings("ArrayRecordComponent") // The array is handed over as it stands, and may be 20 MB.
    public record Loaded(float[] uvs, int volumeConstraintCount, int particleCount) implements Result {}

    /**
     * A text that cannot be used.
     *
     * @param cause what is wrong and, where there is one, the way out
     * @param line where, counted from 1
     */
    public record Failed(String cause, int line) implements Result {}

    /**
     * The text of a sidecar, whose numbers read back to the same bits.
     *
     * @param uvs u and v of each wedge
     * @throws IllegalArgumentException unless there are 12 finite UVs for each volume constraint
     */
    public static String write(float[] uvs, int volumeConstraintCount, int particleCount) {
        if (volumeConstraintCount < 0 || particleCount < 0) {
            throw new IllegalArgumentException("a count is negative: " + volumeConstraintCount + ", " + particleCount);
        }
        Require.length("the UV array", uvs.length, 2L * WedgeUvLayout.WEDGES_PER_TET * volumeConstraintCount);
        Require.finite("a UV", uvs);
        StringBuilder text = new StringBuilder(MAGIC);
        text.append("\nversion ").append(VERSION);
        text.append("\nvolumeConstraints ").append(volumeConstraintCount);
        text.append("\nparticles ").append(particleCount).append('\n');
        for (int i = 0; i < uvs.length; i += 2) {
            text.append(uvs[i]).append(' ').append(uvs[i + 1]).append('\n');
        }
        return text.toString();
    }

    /** Reads a sidecar only if it is whole and was baked for a mesh with these counts. */
    public static Result tryRead(String text, int expectedVolumeConstraintCount, int expectedParticleCount) {
        Parser parser = new Parser(text);
        Result result = parser.parse();
        if (result instanceof Loaded loaded
                && (loaded.volumeConstraintCount != expectedVolumeConstraintCount
                        || loaded.particleCount != expectedParticleCount)) {
            return new Failed(
                    "it was baked for " + loaded.volumeConstraintCount + " tets and " + loaded.particleCount
                            + " particles, but the mesh has " + expectedVolumeConstraintCount + " and "
                            + expectedParticleCount + ". Bake it again",
                    parser.stampLine);
        }
        return result;
    }

    /** Reads a sidecar that agrees with its own counts, whatever mesh it was baked for. */
    public static Result tryReadRaw(String text) {
        return new Parser(text).parse();
    }

    private static final class Parser {
        private final Iterator<String> lines;
        private StringTokenizer words = new StringTokenizer("");
        private int line;
        private int stampLine;

        Parser(String text) {
            lines = (text.startsWith("\uFEFF") ? text.substring(1) : text)
                    .lines()
                    .iterator();
        }

        Result parse() {
            int version = stamp("version");
            if (version < 0) {
                return failed("expected 'version " + VERSION + "'. Is this a .tetuv file?");
            }
            if (version != VERSION) {
                return failed(
                        version > VERSION
                                ? "version " + version + " is newer than the " + VERSION
                                        + " that can be read. Bake it again"
                                : "version " + version
                                        + " has one UV for each corner of a tet, not of each face. Bake it again");
            }
            int tets = stamp("volumeConstraints");
            stampLine = line;
            if (tets < 0) {
                return failed("expected 'volumeConstraints' and a count");
            }
            int particles = stamp("particles");
            return particles < 0 ? failed("expected 'particles' and a count") : rows(tets, particles);
        }

        private Result rows(int tets, int particles) {
            long wanted = (long) WedgeUvLayout.WEDGES_PER_TET * tets;
            IntList uvs = new IntList();
            while (nextRow()) {
                if (uvs.size() == 2 * wanted) {
                    return failed("there are more than the " + wanted + " UVs that " + tets + " tets need");
                }
                for (int i = 0; i < 2 && words.hasMoreTokens(); i++) {
                    String word = words.nextToken();
                    float value = Decimals.parse(word);
                    if (Float.isNaN(value)) {
                        return failed(Decimals.fault(word));
                    }
                    uvs.addFloat(value);
                }
                if (uvs.size() % 2 != 0 || words.hasMoreTokens()) {
                    return failed("a row must have two numbers, u and v");
                }
            }
            if (uvs.size() < 2 * wanted) {
                return failed("it ends after " + uvs.size() / 2 + " of " + wanted + " UVs. Bake it again");
            }
            return new Loaded(uvs.toFloats(), tets, particles);
        }

        /** The count on the next row, or -1 if that row is not this stamp. */
        private int stamp(String name) {
            if (!nextRow() || words.countTokens() != 2 || !words.nextToken().equalsIgnoreCase(name)) {
                return -1;
            }
            String count = words.nextToken();
            return count.matches("\\d{1,9}") ? Integer.parseInt(count) : -1;
        }

        private boolean nextRow() {
            while (lines.hasNext()) {
                line++;
                String row = lines.next();
                int comment = row.indexOf('#');
                words = new StringTokenizer(comment < 0 ? row : row.substring(0, comment), " \t\u00A0");
                if (words.hasMoreTokens()) {
                    return true;
                }
            }
            return false;
        }

        private Failed failed(String cause) {
            return new Failed(cause, Math.max(1, line));
        }
    }
}
