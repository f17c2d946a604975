package dev.sinew.m2.format;

import dev.sinew.core.BadInputException;
import dev.sinew.m2.files.M2Files;
import dev.sinew.m2.files.Sibling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads sequences, bones and attachments, from the model's body or from a {@code .skel} and its ancestors. */
final class RigReader {
    private static final int MAX_LINEAGE = 8;

    private final int version;

    /** {@code parent} is a parent skeleton's table, and {@code warnings} tells of one that was left out. */
    record Rig(
            Residency residency,
            SequenceTable table,
            @Nullable SequenceTable parent,
            List<M2Bone> bones,
            List<M2Attachment> attachments,
            List<String> warnings) {}

    RigReader(int version) {
        this.version = version;
    }

    Rig read(FileBlock body, Map<String, FileBlock> chunks, String stem, M2Files files) {
        FileBlock skid = chunks.get("SKID");
        int skelId = skid != null && skid.size() >= 4 ? skid.i32(0) : 0;
        boolean old = version < Header.FIRST_NEW_VERSION;
        // Converted models keep the flag although their bones are back in the body.
        boolean flagged = !old && (body.i32(16) & Header.HAS_SKEL) != 0 && body.i32(Header.BONES.at(version)) == 0;
        if (skelId != 0 || flagged) {
            Sibling skel = new Sibling(Sibling.Kind.SKEL, stem + ".skel", skelId);
            FileBlock child = Siblings.require(files, skel, body.file());
            return fromSkel(body.file(), child, stem, files, banned(chunks.get("PABC")));
        }
        var table =
                new SequenceTable(body, Header.GLOBAL_LOOPS.at(version), old, stem, AnimChunk.AFM2, chunks.get("AFID"));
        var residency = new Residency(body.file(), files, List.of(table), Set.of());
        var tracks = new TrackReader(residency, table, body, AnimChunk.AFM2);
        return new Rig(
                residency,
                table,
                null,
                bones(tracks, Header.BONES.at(version), List.of()),
                attachments(tracks, Header.ATTACHMENTS.at(version), List.of()),
                List.of());
    }

    /**
     * The actions that a model may not take from a parent skeleton. The chunk opens with a count and an offset, or is a
     * bare list. No list passes for the former, since its second and fourth ids would both be 0.
     */
    private static Set<Integer> banned(@Nullable FileBlock chunk) {
        Set<Integer> ids = new HashSet<>();
        if (chunk != null) {
            boolean array = chunk.size() >= 8 && chunk.holds(chunk.i32(0), chunk.i32(4), 2);
            FileBlock.Span span = array ? chunk.array(0, 2, "chunk PABC") : new FileBlock.Span(chunk.size() / 2, 0, 2);
            for (int entry = 0; entry < span.count(); entry++) {
                ids.add(chunk.u16(span.at(entry)));
            }
        }
        return ids;
    }

    private Rig fromSkel(String model, FileBlock child, String stem, M2Files files, Set<Integer> banned) {
        List<String> warnings = new ArrayList<>();
        List<Map<String, FileBlock>> lineage = lineage(model, child, files, warnings);
        List<SequenceTable> tables = new ArrayList<>();
        for (Map<String, FileBlock> skel : lineage) {
            FileBlock sequences = skel.getOrDefault("SKS1", new FileBlock(child.file(), new byte[16]));
            sequences.require(1, 0, 16, "chunk SKS1");
            String names = tables.isEmpty() ? stem : "";
            tables.add(new SequenceTable(sequences, 0, false, names, AnimChunk.AFSB, skel.get("AFID")));
        }
        var residency = new Residency(model, files, tables, banned);
        List<M2Bone> bones = List.of();
        List<M2Attachment> attachments = List.of();
        for (int level = lineage.size() - 1; level >= 0; level--) {
            FileBlock skb = lineage.get(level).get("SKB1");
            if (skb != null && skb.size() >= 8 && skb.i32(0) != 0) {
                bones = bones(new TrackReader(residency, tables.get(level), skb, AnimChunk.AFSB), 0, bones);
            }
            FileBlock ska = lineage.get(level).get("SKA1");
            if (ska != null && ska.size() >= 8 && ska.i32(0) != 0) {
                var tracks = new TrackReader(residency, tables.get(level), ska, AnimChunk.AFSA);
                attachments = attachments(tracks, 0, attachments);
            }
        }
        if (bones.isEmpty()) {
            throw child.bad("has no bones (chunk SKB1). Extract it again, with any parent skeleton.");
        }
        SequenceTable parent = tables.size() > 1 ? tables.get(1) : null;
        return new Rig(residency, tables.get(0), parent, bones, attachments, List.copyOf(warnings));
    }

    private static List<Map<String, FileBlock>> lineage(
            String model, FileBlock child, M2Files files, List<String> warnings) {
        List<Map<String, FileBlock>> lineage = new ArrayList<>(List.of(skelChunks(child)));
        Set<Integer> seen = new HashSet<>();
        while (true) {
            FileBlock link = lineage.get(lineage.size() - 1).get("SKPD");
            int parent = link != null && link.size() >= 12 ? link.i32(8) : 0;
            if (parent == 0) {
                return lineage;
            }
            if (!seen.add(parent) || lineage.size() == MAX_LINEAGE) {
                throw child.bad("has parent skeletons that loop or go more than " + MAX_LINEAGE + " deep.");
            }
            try {
                lineage.add(skelChunks(Siblings.require(files, new Sibling(Sibling.Kind.SKEL, "", parent), model)));
            } catch (BadInputException problem) {
                warnings.add("The parent skeleton's sequences are left out: " + problem.getMessage());
                return lineage;
            }
        }
    }

    private static Map<String, FileBlock> skelChunks(FileBlock skel) {
        if (!skel.startsWithTag()) {
            throw skel.bad("is not a .skel file: it does not start with a chunk.");
        }
        return skel.chunks("SKS1", "SKB1", "SKA1", "SKPD", "AFID");
    }

    private List<M2Bone> bones(TrackReader tracks, int array, List<M2Bone> inherited) {
        FileBlock block = tracks.block();
        int head = version < 260 ? 12 : 16;
        int size = tracks.size();
        int stride = head + 3 * size + 12;
        KeyType rotation = version < 260 ? KeyType.QUATERNION : KeyType.PACKED_QUATERNION;
        int first = block.i32(array + 4);
        List<M2Bone> bones = block.records(array, stride, "the bones", at -> {
            int index = (at - first) / stride;
            return new M2Bone(
                    block.i32(at),
                    block.i32(at + 4),
                    block.i16(at + 8),
                    block.vec3(at + head + 3 * size),
                    tracks.read(at + head, KeyType.VEC3, 0, trackOf(inherited, index, M2Bone::translation)),
                    tracks.read(at + head + size, rotation, 0, trackOf(inherited, index, M2Bone::rotation)),
                    tracks.read(at + head + 2 * size, KeyType.VEC3, 1, trackOf(inherited, index, M2Bone::scale)));
        });
        checkHierarchy(block, bones);
        return bones;
    }

    private static List<M2Attachment> attachments(TrackReader tracks, int array, List<M2Attachment> inherited) {
        FileBlock block = tracks.block();
        return block.records(array, 20 + tracks.size(), "the attachments", at -> {
            int id = block.i32(at);
            M2Track parents = inherited.stream()
                    .limit(256)
                    .filter(attachment -> attachment.id() == id)
                    .map(M2Attachment::animated)
                    .findFirst()
                    .orElse(null);
            return new M2Attachment(
                    id, block.u16(at + 4), block.vec3(at + 8), tracks.read(at + 20, KeyType.U8, 1, parents));
        });
    }

    private static @Nullable M2Track trackOf(List<M2Bone> bones, int index, Function<M2Bone, M2Track> track) {
        return index < bones.size() ? track.apply(bones.get(index)) : null;
    }

    private static void checkHierarchy(FileBlock block, List<M2Bone> bones) {
        int[] reachedFrom = new int[bones.size()];
        for (int first = 0; first < bones.size(); first++) {
            int bone = first;
            while (bone >= 0 && reachedFrom[bone] == 0) {
                reachedFrom[bone] = first + 1;
                int parent = bones.get(bone).parent();
                if (parent < -1 || parent >= bones.size()) {
                    throw block.bad("is damaged: bone " + bone + " has parent " + parent + ", but there are "
                            + bones.size() + " bones. Extract the file again.");
                }
                bone = parent;
            }
            if (bone >= 0 && reachedFrom[bone] == first + 1) {
                throw block.bad(
                        "has a bone cycle: bone " + bone + " is its own ancestor. Extract or convert it again.");
            }
        }
    }
}
