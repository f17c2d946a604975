package dev.sinew.viewer.internal.soft;

import dev.sinew.core.support.KernelChoice;
import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.body.SoftWorld;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A specimen on the table, and the tools that are at work on it. */
final class Operation {
    static final float STEP = 1f / 60;

    /** The substeps in a step, times the tets, that leave a frame time for the rest. */
    private static final int WORK = KernelChoice.softVector() ? 1_200_000 : 280_000;

    private static final int FEWEST_SUBSTEPS = 10;
    private static final int MOST_SUBSTEPS = 500;
    private static final int MOST_FORCEPS = 8;

    /** The rate, in 1/s, at which level motion dies away. Without it a round piece would roll out of sight. */
    private static final float DRAG = 4;

    private record Edge(Vector3fc heel, Vector3fc tip) {}

    private record Region(SoftBody body, int number, SoftMaterial firstMaterial) {}

    final SoftWorld world;
    final List<SoftBody> bodies;
    final Stitches stitches;

    private final Specimen specimen;
    private final List<Region> regions = new ArrayList<>();
    private final List<Forceps> forceps = new ArrayList<>();
    private @Nullable Forceps inHand;
    private @Nullable Edge blade;

    Operation(Specimen specimen) {
        this.specimen = specimen;
        world = specimen.worlds().get();
        bodies = world.bodies();
        int substeps = Math.max(FEWEST_SUBSTEPS, Math.min(WORK / tetCount(), MOST_SUBSTEPS));
        for (SoftBody body : bodies) {
            body.limitSubsteps(1, substeps);
            for (int region : body.mesh().regions()) {
                regions.add(new Region(body, region, body.material(region)));
            }
            body.grabs().forEach(grab -> forceps.add(new Forceps(grab)));
        }
        stitches = new Stitches(world, specimen.setup());
    }

    int tetCount() {
        return bodies.stream().mapToInt(body -> body.mesh().tetCount()).sum();
    }

    /** The Young's modulus that the stiffest region began with. */
    double firstStiffness() {
        return regions.stream()
                .mapToDouble(region -> region.firstMaterial.youngsModulus())
                .max()
                .orElseThrow();
    }

    /** Gives the stiffest region a Young's modulus, and the others theirs in proportion. */
    void setStiffness(double pascals) {
        double factor = pascals / firstStiffness();
        for (Region region : regions) {
            SoftMaterial own = region.firstMaterial;
            region.body.setMaterial(region.number, own.withYoungsModulus(Math.max(1, own.youngsModulus() * factor)));
        }
    }

    void step() {
        forceps.removeIf(pair -> !pair.isHolding());
        forceps.forEach(Forceps::advance);
        stitches.tighten();
        world.step(STEP);
        bodies.forEach(Operation::slow);
    }

    private static void slow(SoftBody body) {
        Vector3f velocity = new Vector3f();
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.setVelocity(particle, body.velocity(particle, velocity).mul(1 - DRAG * STEP, 1, 1 - DRAG * STEP));
        }
    }

    /** Puts the scalpel's edge somewhere, cutting all the way from where it was unless it was lifted. */
    void moveBlade(Vector3fc heel, Vector3fc tip) {
        if (blade != null) {
            Cut move = Cut.blade(blade.heel, blade.tip, heel, tip);
            bodies.forEach(body -> body.cut(move));
        }
        blade = new Edge(heel, tip);
    }

    /** Takes hold of what a ray meets, with a new pair of forceps. */
    void grab(Vector3fc eye, Vector3fc direction) {
        lift(false);
        Hit.nearest(world, eye, direction).ifPresent(hit -> {
            if (forceps.size() >= MOST_FORCEPS) {
                forceps.remove(0).release();
            }
            Forceps pair = new Forceps(hit.body(), hit.pick(), specimen);
            forceps.add(pair);
            inHand = pair;
        });
    }

    void drag(Vector3fc eye, Vector3fc direction) {
        if (inHand != null) {
            inHand.aim(eye, direction);
        }
    }

    /** Ends a stroke or a pull. Forceps that are locked stay where they are, as retractors. */
    void lift(boolean lock) {
        if (inHand != null && !lock) {
            inHand.release();
        }
        inHand = null;
        blade = null;
    }

    void releaseAll() {
        forceps.forEach(Forceps::release);
    }

    boolean isHolding() {
        return inHand != null && inHand.isHolding();
    }

    /** Those that have hold, the latest last. */
    List<Forceps.Shown> forceps() {
        return forceps.stream().filter(Forceps::isHolding).map(Forceps::shown).toList();
    }
}
