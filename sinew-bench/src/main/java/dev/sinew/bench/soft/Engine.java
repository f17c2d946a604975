package dev.sinew.bench.soft;

/** What the benchmark asks of this release of Sinew, or of an earlier one. */
public interface Engine {
    /** Seconds. */
    float FRAME = 1 / 60f;

    /** Builds a body that rests on the ground or is pinned by its base, and returns what takes one step of it. */
    Runnable stepper(BodyRecipe specimen, float seconds);

    /** The substeps in a frame. */
    int substeps(BodyRecipe specimen);

    /** Holds a weightless body by its base, presses one face of a tet down, and returns the newtons that it takes. */
    double probeForce(BodyRecipe specimen, int tet, int faceSlot, float metres);
}
