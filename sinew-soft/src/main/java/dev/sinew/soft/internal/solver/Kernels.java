package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.KernelChoice;

/** The code that does a substep's arithmetic. All choices give the same bits. */
public final class Kernels {
    public static final Kernels PLAIN =
            new Kernels(new PlainTetKernel(), new PlainParticleKernel(), new PlainFlexureKernel());

    /** The fastest on this JVM. */
    public static final Kernels BEST = KernelChoice.softVector() ? vector() : PLAIN;

    final TetKernel tets;
    final ParticleKernel particles;
    final FlexureKernel flexures;

    private Kernels(TetKernel tets, ParticleKernel particles, FlexureKernel flexures) {
        this.tets = tets;
        this.particles = particles;
        this.flexures = flexures;
    }

    /** The Vector API's, even where they are slow. */
    public static Kernels vector() {
        return new Kernels(
                KernelChoice.loadVector(TetKernel.class, "VectorTetKernel"),
                KernelChoice.loadVector(ParticleKernel.class, "VectorParticleKernel"),
                KernelChoice.loadVector(FlexureKernel.class, "VectorFlexureKernel"));
    }
}
