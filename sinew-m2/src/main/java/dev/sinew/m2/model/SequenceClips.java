package dev.sinew.m2.model;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipInfo.Playback;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Bone;
import dev.sinew.m2.format.M2Event;
import dev.sinew.m2.format.M2Keys;
import dev.sinew.m2.format.M2Sequence;
import dev.sinew.m2.format.M2SequenceKeys;
import dev.sinew.m2.format.M2Track;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A model's sequences, then its global loops that move a bone, as clips whose curves are made on each request. */
final class SequenceClips {
    /** Keys and events in one clip. Tracks may share bytes, so the file's size does not bound them. */
    private static final int MAX_KEYS = 2_000_000;

    private static final List<Channel.Kind> KINDS =
            List.of(Channel.Kind.TRANSLATION, Channel.Kind.ROTATION, Channel.Kind.SCALE);

    private final M2 m2;
    private final Bones bones;

    SequenceClips(M2 m2, Bones bones) {
        this.m2 = m2;
        this.bones = bones;
    }

    List<ClipSource> sources() {
        List<ClipSource> sources = new ArrayList<>();
        List<M2Sequence> sequences = m2.sequences();
        UniqueNames names = new UniqueNames();
        for (M2Sequence sequence : sequences) {
            int index = sources.size();
            int next = sequence.variationNext();
            boolean linked =
                    next >= 0 && next < sequences.size() && sequences.get(next).id() == sequence.id();
            ClipInfo info = new ClipInfo(
                    names.claim(
                            sequence.variation() == 0
                                    ? sequence.action()
                                    : sequence.action() + "_" + sequence.variation()),
                    sequence.durationMillis() / 1000f,
                    sequence.playsOnce() ? Playback.ONCE : Playback.LOOP,
                    m2.isSequenceExternal(index),
                    linked ? next : -1,
                    Float.isFinite(sequence.moveSpeed()) ? bones.scale() * Math.abs(sequence.moveSpeed()) : 0);
            sources.add(new ClipSource(info, () -> sequence(info, index)));
        }
        loopsInUse().stream().forEach(loop -> {
            int millis = m2.globalLoops().get(loop);
            ClipInfo info = new ClipInfo("GlobalLoop" + loop, millis / 1000f, Playback.GLOBAL);
            sources.add(new ClipSource(info, () -> new Reading(info, millis).curves(loop, track -> track.keys(0))));
        });
        return sources;
    }

    private BitSet loopsInUse() {
        BitSet loops = new BitSet();
        for (M2Bone bone : m2.bones()) {
            for (Channel.Kind kind : KINDS) {
                M2Track track = track(bone, kind);
                if (track.globalLoop() >= 0 && track.keys(0).size() > 0) {
                    loops.set(track.globalLoop());
                }
            }
        }
        return loops;
    }

    private static M2Track track(M2Bone bone, Channel.Kind kind) {
        return kind == Channel.Kind.TRANSLATION
                ? bone.translation()
                : kind == Channel.Kind.ROTATION ? bone.rotation() : bone.scale();
    }

    private ClipCurves sequence(ClipInfo info, int index) {
        M2SequenceKeys keys = m2.readSequence(index);
        return new Reading(info, m2.sequences().get(index).durationMillis()).curves(-1, keys::keys);
    }

    /** One making of a clip's curves. */
    private final class Reading {
        private final ClipInfo info;
        private final int millis;
        private long keyCount;

        Reading(ClipInfo info, int millis) {
            this.info = info;
            this.millis = millis;
        }

        /** Takes the tracks on one global loop or, with -1, those on none. */
        ClipCurves curves(int loop, Function<M2Track, M2Keys> keysOf) {
            List<Channel> channels = new ArrayList<>();
            for (int bone = 0; bone < m2.bones().size(); bone++) {
                for (Channel.Kind kind : KINDS) {
                    M2Track track = track(m2.bones().get(bone), kind);
                    M2Keys keys = track.globalLoop() == loop ? keysOf.apply(track) : null;
                    if (keys != null && keys.size() > 0) {
                        channels.add(channel(bone, kind, keys, loop < 0 && keys.loopMillis() >= 0));
                    }
                }
            }
            List<ClipEvent> events = new ArrayList<>();
            for (M2Event event : m2.events()) {
                M2Keys times = event.times().globalLoop() == loop ? keysOf.apply(event.times()) : null;
                count(times == null ? 0 : times.size());
                for (int key = 0; times != null && key < times.size(); key++) {
                    if (times.time(key) >= 0 && times.time(key) <= millis) {
                        events.add(new ClipEvent(event.name(), times.time(key) / 1000f));
                    }
                }
            }
            return new ClipCurves(info.name(), info.duration(), channels, events);
        }

        private Channel channel(int bone, Channel.Kind kind, M2Keys keys, boolean onParentsLoop) {
            int joint = bones.joint(bone);
            Vector3fc offset = kind == Channel.Kind.TRANSLATION
                    ? bones.skeleton().joints().get(joint).rest().translation()
                    : new Vector3f();
            long capacity = onParentsLoop ? CurveBuilder.repeatedSize(keys, millis) : keys.size();
            count(capacity);
            CurveBuilder curve = new CurveBuilder(
                    keys, kind == Channel.Kind.TRANSLATION ? bones.scale() : 1, offset, (int) capacity);
            try {
                return new Channel(joint, kind, onParentsLoop ? curve.repeated(millis) : curve.upTo(millis));
            } catch (IllegalArgumentException problem) {
                throw new BadInputException(
                        m2.file(),
                        "is damaged: in " + info.name() + ", bone " + bone + ", " + problem.getMessage()
                                + ". Extract the model and its .anim files from one client.",
                        problem);
            }
        }

        private void count(long keys) {
            keyCount += keys;
            if (keyCount > MAX_KEYS) {
                throw new BadInputException(m2.file(), "has more than " + MAX_KEYS + " keys in " + info.name() + ".");
            }
        }
    }
}
