package dev.sinew.m2.format;

import java.util.List;

/** Tells from a batch's shader id where each of its textures gets its coordinates, as clients do from 4.0 on. */
final class Shaders {
    private static final int REFLECTION = -1;
    private static final int NUMBERED = 0x8000;
    private static final int SECOND_SET = 0x4000;
    private static final int FIRST_REFLECTS = 0x80;
    private static final int SECOND_REFLECTS = 0x8;

    /** For each numbered shader, a letter for each texture: UV set a or b, or r for a reflection. */
    private static final List<String> SOURCES = List.of("""
            ar ar ar ara ar aa aa ar ar ara aa ar ar ar aa ab ar ara
            a a arb ab ab aa arb r aba ab aba aa abb abb a ab a ab""".split("\\s+"));

    private Shaders() {}

    /** As {@link M2Skin.Unit#uvSet}. */
    static int uvSet(int shader, int unit, int units) {
        if ((shader & NUMBERED) != 0) {
            int number = shader - NUMBERED;
            String sources = number < SOURCES.size() ? SOURCES.get(number) : "";
            char source = unit < sources.length() ? sources.charAt(unit) : 'a';
            return source == 'r' ? REFLECTION : source - 'a';
        }
        if ((shader & (unit == 0 ? FIRST_REFLECTS : SECOND_REFLECTS)) != 0) {
            return REFLECTION;
        }
        return unit == units - 1 && (shader & (SECOND_SET | FIRST_REFLECTS)) == SECOND_SET ? 1 : 0;
    }
}
