package dev.sinew.bvh;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.support.Decimals;
import dev.sinew.core.support.Tokenizer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The joints of a BVH file, and what each number of a frame moves. */
final class HierarchySection {
    private static final int MAX_CHANNELS = 9;
    private static final int MAX_NAME = 1024;
    private static final Map<String, Channel.Kind> KINDS = Map.of(
            "position", Channel.Kind.TRANSLATION, "rotation", Channel.Kind.ROTATION, "scale", Channel.Kind.SCALE);

    private final List<Joint> joints = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();

    /**
     * One number of every frame.
     *
     * @param index its place in the frame
     * @param axis 0, 1 or 2 for X, Y or Z
     */
    record Column(int index, int joint, Channel.Kind kind, int axis) {}

    /** Reads from after {@code HIERARCHY} to after {@code MOTION}. */
    HierarchySection(Tokenizer text) {
        int open = -1;
        while (true) {
            String word = text.word();
            String keyword = word.toLowerCase(Locale.ROOT);
            if (keyword.equals("root") || keyword.equals("joint")) {
                open = begin(text, restOfHeading(text), open);
            } else if (open < 0) {
                if (keyword.equals("motion") && !joints.isEmpty()) {
                    return;
                }
                throw text.error("expected ROOT" + (joints.isEmpty() ? "" : " or MOTION") + ", but found "
                        + Decimals.quote(word));
            } else {
                open = readInside(text, word, open);
            }
        }
    }

    Skeleton skeleton() {
        return new Skeleton(joints);
    }

    List<Column> columns() {
        return columns;
    }

    /** Reads one statement of a joint, and returns the joint that is open after it. */
    private int readInside(Tokenizer text, String word, int open) {
        Joint joint = joints.get(open);
        switch (word.toLowerCase(Locale.ROOT)) {
            case "offset" -> {
                Transform rest = Transform.translation(text.real(), text.real(), text.real());
                joints.set(open, new Joint(joint.name(), open, joint.parent(), rest));
            }
            case "channels" -> readChannels(text, open);
            case "end" -> {
                restOfHeading(text);
                return begin(text, joint.name() + "_end", open);
            }
            case "}" -> {
                return joint.parent();
            }
            default ->
                throw text.error("expected OFFSET, CHANNELS, JOINT, End Site or } in joint "
                        + Decimals.quote(joint.name()) + ", but found " + Decimals.quote(word));
        }
        return open;
    }

    private int begin(Tokenizer text, String name, int parent) {
        if (joints.size() == Skeleton.MAX_JOINTS) {
            throw text.error("there are more joints than the limit of " + Skeleton.MAX_JOINTS);
        }
        if (name.length() > MAX_NAME) {
            throw text.error("a joint's name is longer than the limit of " + MAX_NAME + " characters");
        }
        String brace = text.word();
        if (!brace.equals("{")) {
            throw text.error("expected { after joint " + Decimals.quote(name) + ", but found " + Decimals.quote(brace));
        }
        int index = joints.size();
        joints.add(new Joint(name.isEmpty() ? "joint_" + index : name, index, parent, Transform.IDENTITY));
        return index;
    }

    /** A name runs to the brace or the line's end, for it may hold anything: "Bip01 L Thigh", "rig:Bone #2". */
    private static String restOfHeading(Tokenizer text) {
        byte[] bytes = text.bytes();
        int start = text.offset();
        int end = start;
        while (end < bytes.length && bytes[end] != '{' && bytes[end] != '\n' && bytes[end] != '\r') {
            end++;
        }
        text.seek(end);
        return new String(bytes, start, end - start, StandardCharsets.UTF_8)
                .replace('\u00A0', ' ')
                .strip();
    }

    private void readChannels(Tokenizer text, int joint) {
        long count = text.integer();
        if (count < 0 || count > MAX_CHANNELS) {
            throw text.error("a joint has " + count + " channels, and may have 0 to " + MAX_CHANNELS);
        }
        for (int i = 0; i < count; i++) {
            String word = text.word();
            String lower = word.toLowerCase(Locale.ROOT);
            int axis = "xyz".indexOf(lower.charAt(0));
            Channel.Kind kind = KINDS.get(lower.substring(1));
            if (axis < 0 || kind == null) {
                throw text.error(
                        "expected a channel such as Xposition or Zrotation, but found " + Decimals.quote(word));
            }
            columns.add(new Column(columns.size(), joint, kind, axis));
        }
    }
}
