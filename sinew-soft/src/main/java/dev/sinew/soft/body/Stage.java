package dev.sinew.soft.body;

/** A part of a world's step that corrects the particles' motions, after the tets and gravity have set them. */
interface Stage {
    /** Called once the bodies are ready, before the first of so many substeps. */
    void begin(float seconds, int substeps);

    /** Corrects the motions of one substep, counted from 0. */
    void project(int substep);

    /** Called once the last substep's motions have been added to the positions. */
    void end();
}
