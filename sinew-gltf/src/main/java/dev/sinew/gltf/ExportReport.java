package dev.sinew.gltf;

import java.util.List;

/**
 * What an export holds, and what it lacks. Immutable.
 *
 * @param bytes the size of the file
 * @param parts how many mesh parts were written
 * @param images how many distinct images were written
 * @param clips the names of the animations, in the file's order
 * @param skippedClips those whose keys are missing or damaged
 * @param skippedTextures those whose image is missing, damaged or of a kind that glTF cannot hold
 * @param inexactJoints the names of joints that ignore their parent in a way that glTF's keys can only approximate
 * @param leftOut all else that the source held and the export lacks, each as a phrase such as "2 cameras"
 */
public record ExportReport(
        long bytes,
        int parts,
        int images,
        List<String> clips,
        List<Skipped> skippedClips,
        List<Skipped> skippedTextures,
        List<String> inexactJoints,
        List<String> leftOut) {
    /** Something that was left out, and why. */
    public record Skipped(String name, String reason) {}

    /** Copies the lists. */
    public ExportReport {
        clips = List.copyOf(clips);
        skippedClips = List.copyOf(skippedClips);
        skippedTextures = List.copyOf(skippedTextures);
        inexactJoints = List.copyOf(inexactJoints);
        leftOut = List.copyOf(leftOut);
    }
}
