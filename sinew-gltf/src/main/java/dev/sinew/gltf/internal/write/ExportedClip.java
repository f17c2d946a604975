package dev.sinew.gltf.internal.write;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.model.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A clip that was read for export.
 *
 * @param index in the model
 * @param curves the clip's last channel for each value
 */
record ExportedClip(int index, ClipInfo info, Map<Value, Curve> curves, List<ClipEvent> events) {
    /** Something that a channel moves. */
    record Value(int target, Channel.Kind kind) {}

    static ExportedClip read(Model model, int index) {
        ClipCurves clip = model.curves(index);
        Map<Value, Curve> curves = new LinkedHashMap<>();
        clip.channels().forEach(channel -> curves.put(new Value(channel.target(), channel.kind()), channel.curve()));
        return new ExportedClip(index, model.clips().get(index), curves, clip.events());
    }

    boolean global() {
        return info.playback() == ClipInfo.Playback.GLOBAL;
    }
}
