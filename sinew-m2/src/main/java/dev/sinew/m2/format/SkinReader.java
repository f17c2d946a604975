package dev.sinew.m2.format;

import dev.sinew.m2.files.M2Files;
import dev.sinew.m2.files.Sibling;
import dev.sinew.m2.format.FileBlock.Span;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds and reads a model's skins, embedded or in {@code .skin} files. */
final class SkinReader {
    private static final int HEADER = 44;
    private static final int MAX_SKINS = 16;
    private static final int MAX_OVERLAP = 8;

    /** Names that are tried when the model does not list its level-of-detail skins. */
    private static final int UNLISTED_LODS = 3;

    private final FileBlock body;
    private final int version;
    private final boolean old;
    private final String stem;
    private final M2Files files;
    private final @Nullable FileBlock fileIds;
    private final int regular;
    private final int vertexCount;
    private final List<Integer> textureCombos;
    private final List<Integer> uvCombos;
    private final List<Integer> weightCombos;
    private final List<Integer> transformCombos;

    SkinReader(FileBlock body, int version, String stem, M2Files files, @Nullable FileBlock fileIds, int vertexCount) {
        this.body = body;
        this.version = version;
        this.old = version < Header.FIRST_NEW_VERSION;
        this.stem = stem;
        this.files = files;
        this.fileIds = fileIds;
        this.vertexCount = vertexCount;
        int at = Header.SKINS.at(version);
        long declared = old ? body.array(at, HEADER, "the skins").count() : Integer.toUnsignedLong(body.i32(at));
        regular = (int) Math.min(declared, MAX_SKINS);
        textureCombos = body.lookup(Header.TEXTURE_COMBOS.at(version), "the texture combos");
        uvCombos = body.lookup(Header.UV_COMBOS.at(version), "the UV-set combos");
        weightCombos = body.lookup(Header.WEIGHT_COMBOS.at(version), "the weight combos");
        transformCombos = body.lookup(Header.TRANSFORM_COMBOS.at(version), "the transform combos");
    }

    int count() {
        if (fileIds != null) {
            return Math.max(regular, Math.min(fileIds.size() / 4, MAX_SKINS));
        }
        return version > Header.FIRST_NEW_VERSION && regular > 0 ? regular + UNLISTED_LODS : regular;
    }

    Optional<M2Skin> read(int index) {
        if (old) {
            return Optional.of(read(
                    body,
                    body.array(Header.SKINS.at(version), HEADER, "the skins").at(index)));
        }
        int number = index < regular ? index : index - regular + 1;
        String name = stem + (index < regular ? "" : "_lod") + (number < 10 ? "0" : "") + number + ".skin";
        int fileId = fileIds != null && fileIds.holds(1, 4 * index, 4) ? fileIds.i32(4 * index) : 0;
        FileBlock file = Siblings.read(files, new Sibling(Sibling.Kind.SKIN, name, fileId));
        if (file == null) {
            return Optional.empty();
        }
        file.require(1, 4, HEADER, "the header");
        if (!file.tag(0).equals("SKIN")) {
            throw file.bad("is not a skin: it does not start with SKIN.");
        }
        return Optional.of(read(file, 4));
    }

    private M2Skin read(FileBlock block, int at) {
        Span vertices = block.array(at, 2, "the skin's vertices");
        Span indices = block.array(at + 8, 2, "the skin's triangles");
        int[] corners = new int[indices.count()];
        int highest = -1;
        for (int corner = 0; corner < corners.length; corner++) {
            int vertex = block.u16(indices.at(corner));
            if (vertex >= vertices.count()) {
                throw foreign(block, "a triangle uses entry " + vertex + " of its " + vertices.count() + " vertices");
            }
            corners[corner] = block.u16(vertices.at(vertex));
            highest = Math.max(highest, corners[corner]);
        }
        if (highest >= vertexCount) {
            throw foreign(block, "it uses vertex " + highest + ", but the model has " + vertexCount);
        }
        // Converted models keep the flag while the field holds a bone limit again; such a base does not fit.
        int base = block.i32(at + 40);
        if (!old && (body.i32(16) & Header.SKIN_VERTEX_BASE) != 0 && base > 0 && base < vertexCount - highest) {
            for (int corner = 0; corner < corners.length; corner++) {
                corners[corner] += base;
            }
        }
        List<M2Skin.Section> sections =
                block.records(at + 24, version < 260 ? 32 : 48, "the skin's sections", s -> section(block, s, corners));
        long drawn = sections.stream().mapToLong(M2Skin.Section::cornerCount).sum();
        if (drawn > MAX_OVERLAP * (long) corners.length + 65_536) {
            throw foreign(block, "its sections repeat each triangle more than " + MAX_OVERLAP + " times");
        }
        List<M2Skin.Batch> batches =
                block.records(at + 32, 24, "the skin's batches", b -> batch(block, b, sections.size()));
        return new M2Skin(block.file(), corners, sections, batches);
    }

    private M2Skin.Section section(FileBlock block, int at, int[] corners) {
        int first = block.u16(at + 8);
        int count = block.u16(at + 10);
        long wide = first + ((long) block.u16(at + 2) << 16);
        if (first + count > corners.length) {
            throw foreign(block, "a section ends at corner " + (first + count) + " of " + corners.length);
        }
        // Some exporters put other things in the level field, so it counts only where there are that many corners.
        return new M2Skin.Section(
                block.u16(at), wide + count <= corners.length ? (int) wide : first, count - count % 3);
    }

    private M2Skin.Batch batch(FileBlock block, int at, int sections) {
        int section = block.u16(at + 4);
        if (section >= sections) {
            throw foreign(block, "a batch draws section " + section + " of " + sections);
        }
        M2Skin.Unit[] units = new M2Skin.Unit[Math.min(block.u16(at + 14), 4)];
        for (int k = 0; k < units.length; k++) {
            units[k] = new M2Skin.Unit(
                    entry(textureCombos, block.u16(at + 16) + k, -1),
                    version > Header.FIRST_NEW_VERSION || uvCombos.isEmpty()
                            ? Shaders.uvSet(block.u16(at + 2), k, units.length)
                            : entry(uvCombos, block.u16(at + 18) + k, 0),
                    entry(transformCombos, block.u16(at + 22) + k, -1));
        }
        return new M2Skin.Batch(
                section,
                block.i8(at + 1),
                block.u16(at + 2),
                block.u16(at + 12),
                block.u16(at + 10),
                block.i16(at + 8),
                entry(weightCombos, block.u16(at + 20), -1),
                List.of(units));
    }

    private static int entry(List<Integer> combos, int index, int otherwise) {
        return index < combos.size() ? combos.get(index) : otherwise;
    }

    private RuntimeException foreign(FileBlock block, String detail) {
        return block.bad("has a skin that is damaged or belongs to another model: " + detail + ". Extract it again.");
    }
}
