package dev.sinew.soft.uv;

import dev.sinew.core.support.Decimals;
import dev.sinew.core.support.Require;
import dev.sinew.core.support.Tokenizer;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TetMesh;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** The text of a {@code .tetuv} file: a UV for every wedge, stamped with its mesh's counts. Thread-safe. */
public final class TetUvSidecar {
    /** The first line of a sidecar. */
    public static final String MAGIC = "# MAGES per-wedge tet UV sidecar(.tetuv)";

    /** The version that is written and read. */
    public static final int VERSION = 2;

    /** Sinew's own stamps are comments, which other readers pass over. A file that has the first must have the second. */
    private static final Pattern CONNECTIVITY = Pattern.compile("(?im)^\\h*#\\h*sinew\\h+connectivity\\h+(\\w+)");

    private static final Pattern END = Pattern.compile("(?im)^\\h*#\\h*sinew\\h+end\\b");
    private static final String UNKNOWN = "unknown";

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
        return write(uvs, volumeConstraintCount, particleCount, UNKNOWN);
    }

    /**
     * The text of a mesh's sidecar, with a hash by which {@link #fits} notices that its tets were renumbered.
     *
     * @throws IllegalArgumentException if the mesh has no UVs
     */
    public static String write(TetMesh mesh) {
        float[] uvs = mesh.tetCornerUVs().orElseThrow(() -> new IllegalArgumentException("the mesh has no UVs"));
        return write(uvs, mesh.tetCount(), mesh.particleCount(), connectivity(mesh));
    }

    private static String write(float[] uvs, int volumeConstraintCount, int particleCount, String connectivity) {
        if (volumeConstraintCount < 0 || particleCount < 0) {
            throw new IllegalArgumentException("a count is negative: " + volumeConstraintCount + ", " + particleCount);
        }
        Require.length("the UV array", uvs.length, 2L * WedgeUvLayout.WEDGES_PER_TET * volumeConstraintCount);
        Require.finite("a UV", uvs);
        StringBuilder text = new StringBuilder(MAGIC);
        text.append("\nversion ").append(VERSION);
        text.append("\nvolumeConstraints ").append(volumeConstraintCount);
        text.append("\nparticles ").append(particleCount);
        text.append("\n# sinew connectivity ").append(connectivity).append('\n');
        for (int i = 0; i < uvs.length; i += 2) {
            text.append(uvs[i]).append(' ').append(uvs[i + 1]).append('\n');
        }
        return text.append("# sinew end\n").toString();
    }

    /** Whether a sidecar's hash, if it has one, is that of a mesh's tets. */
    public static boolean fits(String text, TetMesh mesh) {
        Matcher stamp = CONNECTIVITY.matcher(text);
        return !stamp.find()
                || stamp.group(1).equalsIgnoreCase(UNKNOWN)
                || stamp.group(1).equalsIgnoreCase(connectivity(mesh));
    }

    private static String connectivity(TetMesh mesh) {
        CRC32 hash = new CRC32();
        ByteBuffer corners = ByteBuffer.allocate(4 * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            for (int corner = 0; corner < 4; corner++) {
                corners.putInt(corner * Integer.BYTES, mesh.corner(tet, corner));
            }
            hash.update(corners.array());
        }
        return HexFormat.of().toHexDigits((int) hash.getValue());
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
        private final String text;
        private final Tokenizer in;
        private int stampLine;

        Parser(String text) {
            this.text = text;
            in = new Tokenizer("", text.getBytes(StandardCharsets.UTF_8), new Tokenizer.Syntax("#", "#"));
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
            stampLine = in.line();
            if (tets < 0) {
                return failed("expected 'volumeConstraints' and a count");
            }
            int particles = stamp("particles");
            return particles < 0 ? failed("expected 'particles' and a count") : rows(tets, particles);
        }

        private Result rows(int tets, int particles) {
            long wanted = (long) WedgeUvLayout.WEDGES_PER_TET * tets;
            IntList uvs = new IntList();
            while (!in.atEnd()) {
                if (uvs.size() == 2 * wanted) {
                    in.word();
                    return failed("there are more than the " + wanted + " UVs that " + tets + " tets need");
                }
                for (int i = 0; i < 2 && in.hasWordOnLine(); i++) {
                    String word = in.word();
                    float value = Decimals.parse(word);
                    if (Float.isNaN(value)) {
                        return failed(Decimals.fault(word));
                    }
                    uvs.addFloat(value);
                }
                if (uvs.size() % 2 != 0 || in.hasWordOnLine()) {
                    return failed("a row must have two numbers, u and v");
                }
            }
            if (uvs.size() < 2 * wanted) {
                return failed("it ends after " + uvs.size() / 2 + " of " + wanted + " UVs. Bake it again");
            }
            if (CONNECTIVITY.matcher(text).find() && !END.matcher(text).find()) {
                return failed("its end mark is missing, so it has been cut short. Bake it again");
            }
            return new Loaded(uvs.toFloats(), tets, particles);
        }

        /** The count on the next row, or -1 if that row is not this stamp. */
        private int stamp(String name) {
            if (!in.keyword().equalsIgnoreCase(name) || !in.hasWordOnLine()) {
                return -1;
            }
            String count = in.word();
            return count.matches("\\d{1,9}") && !in.hasWordOnLine() ? Integer.parseInt(count) : -1;
        }

        private Failed failed(String cause) {
            return new Failed(cause, in.line());
        }
    }
}
