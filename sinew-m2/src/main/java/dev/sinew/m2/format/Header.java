package dev.sinew.m2.format;

/** The header's fields, at their offsets from version 264 on and before it. */
enum Header {
    GLOBAL_LOOPS(20, 20),
    BONES(44, 52),
    VERTICES(60, 68),
    SKINS(68, 76),
    COLORS(72, 84),
    TEXTURES(80, 92),
    WEIGHTS(88, 100),
    TRANSFORMS(96, 116),
    MATERIALS(112, 132),
    TEXTURE_COMBOS(128, 148),
    UV_COMBOS(136, 156),
    WEIGHT_COMBOS(144, 164),
    TRANSFORM_COMBOS(152, 172),
    BOUNDS(160, 180),
    COLLISION_BOUNDS(188, 208),
    COLLISION_INDICES(216, 236),
    COLLISION_POSITIONS(224, 244),
    ATTACHMENTS(240, 260),
    EVENTS(256, 276),
    LIGHTS(264, 284),
    CAMERAS(272, 292),
    RIBBONS(288, 308),
    EMITTERS(296, 316),
    END(304, 324);

    static final int FIRST_NEW_VERSION = 264;
    static final int LONG_EMITTERS = 0x200;
    static final int SKIN_VERTEX_BASE = 0x2000;
    static final int HAS_SKEL = 0x100000;

    private final int newOffset;
    private final int oldOffset;

    Header(int newOffset, int oldOffset) {
        this.newOffset = newOffset;
        this.oldOffset = oldOffset;
    }

    int at(int version) {
        return version < FIRST_NEW_VERSION ? oldOffset : newOffset;
    }
}
