package dev.sinew.m2.format;

import static dev.sinew.m2.format.KeyType.FIXED16;
import static dev.sinew.m2.format.KeyType.FLOAT;
import static dev.sinew.m2.format.KeyType.U16;
import static dev.sinew.m2.format.KeyType.U8;
import static dev.sinew.m2.format.KeyType.VEC3;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads the records that always stay in the model's body: surfaces, events, lights, cameras and emitters. */
final class BodyReader {
    private static final int PACKED_GRAVITY = 0x800000;
    private static final int[] NEW_EMITTER_TRACKS = {52, 72, 92, 112, 132, 152, 176, 200, 220, 240, 456};
    private static final int[] OLD_EMITTER_TRACKS = {52, 80, 108, 136, 164, 192, 220, 248, 276, 304, 476};

    private final int version;
    private final boolean old;
    private final FileBlock body;
    private final TrackReader tracks;
    private final int track;

    BodyReader(int version, TrackReader tracks) {
        this.version = version;
        this.old = version < Header.FIRST_NEW_VERSION;
        this.body = tracks.block();
        this.tracks = tracks;
        this.track = tracks.size();
    }

    private <T> List<T> records(Header field, int stride, String what, IntFunction<T> reader) {
        return body.records(field.at(version), stride, what, reader);
    }

    List<M2Texture> textures(@Nullable FileBlock fileIds) {
        int first = body.i32(Header.TEXTURES.at(version) + 4);
        return records(Header.TEXTURES, 16, "the textures", at -> {
            int entry = (at - first) / 16 * 4;
            int fileId = fileIds != null && fileIds.holds(1, entry, 4) ? fileIds.i32(entry) : 0;
            return new M2Texture(body.i32(at), body.i32(at + 4), body.string(at + 8, "a texture's path"), fileId);
        });
    }

    List<M2Material> materials() {
        return records(Header.MATERIALS, 4, "the materials", at -> new M2Material(body.u16(at), body.u16(at + 2)));
    }

    List<M2Color> colors() {
        return records(
                Header.COLORS,
                2 * track,
                "the colours",
                at -> new M2Color(tracks.read(at, VEC3, 1), tracks.read(at + track, FIXED16, 1)));
    }

    List<M2Track> weights(List<Optional<M2Track>> forParent) {
        return records(
                Header.WEIGHTS,
                track,
                "the texture weights",
                at -> tracks.read(at, FIXED16, 1, twin(forParent, Header.WEIGHTS, track, at)));
    }

    /** The track that has the same place in its list as the record at {@code at} has in its array. */
    private @Nullable M2Track twin(List<Optional<M2Track>> twins, Header field, int stride, int at) {
        int index = (at - body.i32(field.at(version) + 4)) / stride;
        return index < twins.size() ? twins.get(index).orElse(null) : null;
    }

    List<M2TextureTransform> transforms() {
        return records(
                Header.TRANSFORMS,
                3 * track,
                "the texture transforms",
                at -> new M2TextureTransform(
                        tracks.read(at, VEC3, 0),
                        tracks.read(at + track, KeyType.QUATERNION, 0),
                        tracks.read(at + 2 * track, VEC3, 1)));
    }

    List<M2Event> events(List<Optional<M2Track>> forParent) {
        return records(
                Header.EVENTS,
                16 + track,
                "the events",
                at -> new M2Event(
                        body.tag(at).replace("\0", ""),
                        body.i32(at + 4),
                        body.i32(at + 8),
                        body.vec3(at + 12),
                        tracks.read(at + 24, KeyType.NONE, 0, twin(forParent, Header.EVENTS, 16 + track, at))));
    }

    List<M2Light> lights() {
        return records(
                Header.LIGHTS,
                16 + 7 * track,
                "the lights",
                at -> new M2Light(
                        body.u16(at),
                        body.i16(at + 2),
                        body.vec3(at + 4),
                        tracks.read(at + 16, VEC3, 1),
                        tracks.read(at + 16 + track, FLOAT, 0),
                        tracks.read(at + 16 + 2 * track, VEC3, 1),
                        tracks.read(at + 16 + 3 * track, FLOAT, 0),
                        tracks.read(at + 16 + 4 * track, FLOAT, 0),
                        tracks.read(at + 16 + 5 * track, FLOAT, 0),
                        tracks.read(at + 16 + 6 * track, U8, 1)));
    }

    List<M2Camera> cameras() {
        boolean keyedFov = version > Header.FIRST_NEW_VERSION;
        int head = keyedFov ? 12 : 16;
        return records(Header.CAMERAS, head + 24 + (keyedFov ? 4 : 3) * track, "the cameras", at -> {
            int position = at + head;
            int target = position + track + 12;
            int roll = target + track + 12;
            Optional<M2Track> fov =
                    keyedFov ? Optional.of(tracks.read(roll + track, KeyType.SPLINE_FLOAT, 0)) : Optional.empty();
            return new M2Camera(
                    body.i32(at),
                    keyedFov ? 0 : body.f32(at + 4),
                    body.f32(position - 8),
                    body.f32(position - 4),
                    tracks.read(position, KeyType.SPLINE_VEC3, 0),
                    body.vec3(position + track),
                    tracks.read(target, KeyType.SPLINE_VEC3, 0),
                    body.vec3(target + track),
                    tracks.read(roll, KeyType.SPLINE_FLOAT, 0),
                    fov);
        });
    }

    List<M2Ribbon> ribbons() {
        return records(Header.RIBBONS, old ? 220 : 176, "the ribbons", at -> {
            int tail = at + 36 + 4 * track;
            return new M2Ribbon(
                    body.i32(at + 4),
                    body.vec3(at + 8),
                    ribbonIndices(at + 20),
                    ribbonIndices(at + 28),
                    tracks.read(at + 36, VEC3, 1),
                    tracks.read(at + 36 + track, FIXED16, 1),
                    tracks.read(at + 36 + 2 * track, FLOAT, 0),
                    tracks.read(at + 36 + 3 * track, FLOAT, 0),
                    body.f32(tail),
                    body.f32(tail + 4),
                    body.f32(tail + 8),
                    body.u16(tail + 12),
                    body.u16(tail + 14),
                    tracks.read(tail + 16, U16, 0),
                    tracks.read(tail + 16 + track, U8, 1));
        });
    }

    private List<Integer> ribbonIndices(int at) {
        if (Integer.compareUnsigned(body.i32(at), 64) > 0) {
            throw body.bad("is damaged: a ribbon has more than 64 textures or materials. Extract the file again.");
        }
        return body.lookup(at, "a ribbon's textures");
    }

    List<M2Emitter> emitters() {
        boolean extended = version >= 272 || (body.i32(16) & Header.LONG_EMITTERS) != 0;
        int[] offsets = old ? OLD_EMITTER_TRACKS : NEW_EMITTER_TRACKS;
        return records(Header.EMITTERS, old ? 504 : extended ? 492 : 476, "the particle emitters", at -> {
            int flags = body.i32(at + 4);
            return new M2Emitter(
                    flags,
                    body.vec3(at + 8),
                    body.u16(at + 20),
                    body.u16(at + 22),
                    old ? body.u16(at + 40) : body.u8(at + 40),
                    old ? body.u16(at + 42) : body.u8(at + 41),
                    body.u16(at + 48),
                    body.u16(at + 50),
                    tracks.read(at + offsets[0], FLOAT, 0),
                    tracks.read(at + offsets[1], FLOAT, 0),
                    tracks.read(at + offsets[2], FLOAT, 0),
                    tracks.read(at + offsets[3], FLOAT, 0),
                    tracks.read(at + offsets[4], (flags & PACKED_GRAVITY) != 0 ? KeyType.PACKED_GRAVITY : FLOAT, 0),
                    tracks.read(at + offsets[5], FLOAT, 0),
                    tracks.read(at + offsets[6], FLOAT, 0),
                    tracks.read(at + offsets[7], FLOAT, 0),
                    tracks.read(at + offsets[8], FLOAT, 0),
                    tracks.read(at + offsets[9], FLOAT, 0),
                    tracks.read(at + offsets[10], U8, 1),
                    old ? Optional.empty() : Optional.of(lifetime(at)));
        });
    }

    private M2Emitter.Lifetime lifetime(int at) {
        return new M2Emitter.Lifetime(
                tracks.lifetime(at + 260, VEC3, 255),
                tracks.lifetime(at + 276, FIXED16, 1),
                tracks.lifetime(at + 292, KeyType.VEC2, 1),
                tracks.lifetime(at + 316, U16, 0),
                tracks.lifetime(at + 332, U16, 0));
    }
}
