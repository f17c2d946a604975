package dev.sinew.m2.format;

import dev.sinew.core.BadInputException;
import dev.sinew.m2.files.M2Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A parsed model, in the file's own terms: +Z up, facing +X, times in milliseconds.
 *
 * <p>Only the load, unload and forget calls change it. Keep them from running beside a reader of the same sequence;
 * everything else is safe on any thread.
 */
public final class M2 {
    private final String file;
    private final String stem;
    private final String name;
    private final int version;
    private final int flags;
    private final boolean lazy;
    private final M2Files files;
    private final Residency residency;
    private final SkinReader skins;
    private final List<Integer> globalLoops;
    private final List<M2Sequence> sequences;
    private final List<M2Bone> bones;
    private final List<M2Attachment> attachments;
    private final List<M2Event> events;
    private final M2Vertices vertices;
    private final List<M2Texture> textures;
    private final List<M2Material> materials;
    private final List<M2Color> colors;
    private final List<M2Track> textureWeights;
    private final List<M2TextureTransform> textureTransforms;
    private final List<M2Light> lights;
    private final List<M2Camera> cameras;
    private final List<M2Ribbon> ribbons;
    private final List<M2Emitter> emitters;
    private final M2Bounds bounds;
    private final M2Collision collision;
    private final List<String> warnings;

    M2(FileBlock body, Map<String, FileBlock> chunks, String stem, M2Files files, RigReader.Rig rig, boolean lazy) {
        this.stem = stem;
        this.files = files;
        this.lazy = lazy;
        file = body.file();
        version = body.i32(4);
        name = body.string(8, "the model's name");
        flags = body.i32(16);
        residency = rig.residency();
        var records = new BodyReader(version, new TrackReader(residency, rig.table(), body, AnimChunk.AFM2));
        globalLoops = rig.residency().loops();
        sequences = residency.sequences();
        bones = rig.bones();
        attachments = rig.attachments();
        events = records.events(TrackReader.forParent(rig, chunks.get("PEDC"), KeyType.NONE, 0));
        vertices = new M2Vertices(body, Header.VERTICES.at(version));
        textures = records.textures(chunks.get("TXID"));
        materials = records.materials();
        colors = records.colors();
        textureWeights = records.weights(TrackReader.forParent(rig, chunks.get("PADC"), KeyType.FIXED16, 1));
        textureTransforms = records.transforms();
        lights = records.lights();
        cameras = records.cameras();
        ribbons = records.ribbons();
        emitters = records.emitters();
        bounds = body.bounds(Header.BOUNDS.at(version));
        collision = new M2Collision(body, version);
        warnings = rig.warnings();
        skins = new SkinReader(body, version, stem, files, chunks.get("SFID"), vertices.size());
    }

    /** Returns whether the parse was lazy. */
    public boolean hasLazyAnimations() {
        return lazy;
    }

    /**
     * Returns whether a sequence still needs its file read. It does not if the model carries it, if it is loaded, if
     * its file proved missing or unreadable, if the model is eager, or if the index is out of range. Takes no lock and
     * allocates nothing.
     */
    public boolean sequenceKeysPending(int sequence) {
        return residency.pending(sequence);
    }

    /**
     * Reads a sequence's file now, and fills its slot in every track: all of them or none. A failure is remembered,
     * and {@link #sequenceFailure} gives its cause.
     *
     * @return whether the keys are resident afterwards; on an eager model, whether the index is in range
     */
    public boolean loadSequence(int sequence) {
        if (residency.pending(sequence)) {
            residency.load(sequence);
        }
        return residency.inRange(sequence) && (!lazy || residency.failure(sequence) == null);
    }

    /** Drops the keys that came from a sequence's file, which makes it pending. Does nothing on an eager model. */
    public void unloadSequence(int sequence) {
        if (lazy) {
            residency.forget(sequence, StreamedKeys.class);
        }
    }

    /** Unloads every sequence. */
    public void unloadAllSequences() {
        for (int sequence = 0; sequence < sequences.size(); sequence++) {
            unloadSequence(sequence);
        }
    }

    /** Returns why a sequence's file could not be used, once a load or an eager parse has tried it. */
    public Optional<BadInputException> sequenceFailure(int sequence) {
        return Optional.ofNullable(residency.failure(sequence));
    }

    /** Makes the sequences whose files were missing or unreadable pending again. Does nothing on an eager model. */
    public void forgetMissingSequences() {
        for (int sequence = 0; lazy && sequence < sequences.size(); sequence++) {
            residency.forget(sequence, BadInputException.class);
        }
    }

    /**
     * Returns a sequence's keys, reading its file if they are not resident, and changes nothing in the model.
     *
     * @throws BadInputException if the file is missing or damaged, or a load has found it so
     * @throws IndexOutOfBoundsException if there is no such sequence
     */
    public M2SequenceKeys readSequence(int sequence) {
        return new M2SequenceKeys(residency, Objects.checkIndex(sequence, sequences.size()));
    }

    /** Returns whether a sequence's keys are in a {@code .anim} file, loaded or not. */
    public boolean isSequenceExternal(int sequence) {
        return residency.external(sequence);
    }

    /** Returns how many skins {@link #readSkin} can look for. The first has most detail. */
    public int skinCount() {
        return skins.count();
    }

    /**
     * Reads a skin, or returns nothing if its file is missing.
     *
     * @throws BadInputException if it is damaged or belongs to another model
     */
    public Optional<M2Skin> readSkin(int index) {
        return skins.read(Objects.checkIndex(index, skinCount()));
    }

    /** Returns the name or path under which the model was parsed. */
    public String file() {
        return file;
    }

    /** Returns the file's name without folder and extension, with which its other files' names start. */
    public String stem() {
        return stem;
    }

    /** Returns where its other files come from. */
    public M2Files files() {
        return files;
    }

    /** Returns the name stored in the file, which may be empty. */
    public String name() {
        return name;
    }

    /** Returns the format's version, from 256 to 274. */
    public int version() {
        return version;
    }

    /** Returns the header's flags. */
    public int flags() {
        return flags;
    }

    /** Returns the length of each global loop in milliseconds, with any parent skeleton's last; 0 is common. */
    public List<Integer> globalLoops() {
        return globalLoops;
    }

    /** Returns the sequences in the file's order, then those of parent skeletons whose action the child lacks and allows. */
    public List<M2Sequence> sequences() {
        return sequences;
    }

    /** Returns the bones. They have no cycle, but a parent may follow its child. */
    public List<M2Bone> bones() {
        return bones;
    }

    /** Returns the points where other models are mounted. */
    public List<M2Attachment> attachments() {
        return attachments;
    }

    /** Returns the cues. */
    public List<M2Event> events() {
        return events;
    }

    /** Returns the vertices, which all skins share. */
    public M2Vertices vertices() {
        return vertices;
    }

    /** Returns the texture slots. */
    public List<M2Texture> textures() {
        return textures;
    }

    /** Returns the render states. */
    public List<M2Material> materials() {
        return materials;
    }

    /** Returns the tints. */
    public List<M2Color> colors() {
        return colors;
    }

    /** Returns the tracks that scale a batch's opacity, from 0 to 1. */
    public List<M2Track> textureWeights() {
        return textureWeights;
    }

    /** Returns the UV animations. */
    public List<M2TextureTransform> textureTransforms() {
        return textureTransforms;
    }

    /** Returns the lights. */
    public List<M2Light> lights() {
        return lights;
    }

    /** Returns the cameras. */
    public List<M2Camera> cameras() {
        return cameras;
    }

    /** Returns the ribbon emitters. */
    public List<M2Ribbon> ribbons() {
        return ribbons;
    }

    /** Returns the particle emitters. */
    public List<M2Emitter> emitters() {
        return emitters;
    }

    /** Returns the visible extent. */
    public M2Bounds bounds() {
        return bounds;
    }

    /** Returns the shape that the game collides with. */
    public M2Collision collision() {
        return collision;
    }

    /** Returns what the parse had to leave out, such as a parent skeleton that is missing. */
    public List<String> warnings() {
        return warnings;
    }
}
