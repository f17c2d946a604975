package dev.sinew.core.model;

import java.util.List;
import java.util.Map;

/**
 * What a model's file says beyond the model itself, kept so that an export can pass it on, or say that it cannot.
 *
 * @param copyright the credit that the file gives; may be empty
 * @param extras the data that its author attached, as JSON's maps, lists, text, numbers, flags and nulls
 * @param leftOut what the file holds and a model cannot, each as a phrase such as "2 cameras"
 */
public record FileNotes(String copyright, Map<Place, Map<String, Object>> extras, List<String> leftOut) {
    /** Of a file that says nothing more. */
    public static final FileNotes NONE = new FileNotes("", Map.of(), List.of());

    /** What data can be attached to. */
    public enum Owner {
        /** The file's description of itself. */
        ASSET,
        /** The whole file. */
        DOCUMENT,
        /** Its scene. */
        SCENE,
        /** A joint. */
        JOINT,
        /** A clip. */
        CLIP,
        /** A mesh part. */
        PART,
        /** The mesh that a part is one of. */
        MESH,
        /** The node, which is no joint, that holds a skinned part's mesh. */
        HOLDER,
        /** A part's material. */
        MATERIAL
    }

    /**
     * One thing that data is attached to.
     *
     * @param index of the joint, clip or part in the model; 0 for the others
     */
    public record Place(Owner owner, int index) {}

    /** Copies the map and the list. */
    public FileNotes {
        extras = Map.copyOf(extras);
        leftOut = List.copyOf(leftOut);
    }

    /** The data attached to one thing; empty if there is none. */
    public Map<String, Object> extras(Owner owner, int index) {
        return extras.getOrDefault(new Place(owner, index), Map.of());
    }
}
