package dev.sinew.core.sample;

import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import java.util.List;

/** The mannequin's shape: an ivory shell over a slate suit, with orange trim. */
final class MannequinMesh {
    private final TriangleBatch shell = new TriangleBatch(Material.matt("Shell", 0.82f, 0.78f, 0.7f));
    private final TriangleBatch suit = new TriangleBatch(Material.matt("Suit", 0.07f, 0.11f, 0.18f));
    private final TriangleBatch trim = new TriangleBatch(Material.matt("Trim", 0.9f, 0.24f, 0.05f));

    private MannequinMesh() {}

    static List<MeshPart> parts() {
        MannequinMesh body = new MannequinMesh();
        body.head();
        body.trunk();
        body.arms();
        body.hands();
        body.legs();
        body.feet();
        Skin skin = Rig.skin();
        return List.of(body.shell.part(skin), body.suit.part(skin), body.trim.part(skin));
    }

    private void head() {
        new Loft(Rig.rest(Rig.HEAD), 24, Rig.HEAD, shell)
                .section(0.2, 0, 0, 0, 0)
                .section(0.191, 0, 0, 0.036, 0.043)
                .section(0.166, 0, 0.001, 0.066, 0.079)
                .section(0.125, 0, 0.003, 0.083, 0.099)
                .section(0.08, 0, 0.006, 0.083, 0.101)
                .section(0.035, 0, 0.016, 0.074, 0.089)
                .section(-0.005, 0, 0.032, 0.058, 0.067)
                .section(-0.031, 0, 0.05, 0.034, 0.038)
                .section(-0.04, 0, 0.058, 0, 0)
                .emit();
        // The visor shows where it stands proud of the face.
        new Loft(Rig.rest(Rig.HEAD).times(RigidMove.at(0, 0.088, 0)), 24, Rig.HEAD, suit)
                .section(0.034, 0, 0.03, 0, 0)
                .section(0.031, 0, 0.03, 0.06, 0.06)
                .section(0.019, 0, 0.03, 0.079, 0.081)
                .section(0, 0, 0.03, 0.082, 0.085)
                .section(-0.019, 0, 0.03, 0.077, 0.082)
                .section(-0.031, 0, 0.03, 0.06, 0.06)
                .section(-0.034, 0, 0.03, 0, 0)
                .emit();
    }

    private void trunk() {
        new Loft(RigidMove.at(0, 0, 0), 28, Rig.HEAD, suit)
                .squared(0.85)
                .bend(Rig.NECK, 1.59, 0.03)
                .bend(Rig.CHEST, 1.525, 0.035)
                .bend(Rig.SPINE, 1.21, 0.07)
                .bend(Rig.HIPS, 1.07, 0.07)
                .section(1.65, 0, 0, 0, 0)
                .section(1.63, 0, 0, 0.04, 0.043)
                .section(1.58, 0, -0.005, 0.042, 0.045)
                .section(1.548, 0, -0.012, 0.048, 0.049)
                .section(1.522, 0, -0.014, 0.07, 0.061)
                .then(shell)
                .section(1.49, 0, -0.012, 0.128, 0.078)
                .section(1.45, 0, -0.006, 0.17, 0.097)
                .section(1.39, 0, 0.004, 0.172, 0.114)
                .section(1.325, 0, 0.01, 0.162, 0.118)
                .section(1.255, 0, 0.009, 0.151, 0.109)
                .section(1.2, 0, 0.008, 0.14, 0.1)
                .then(suit)
                .section(1.175, 0, 0.008, 0.131, 0.093)
                .section(1.125, 0, 0.008, 0.128, 0.089)
                .section(1.075, 0, 0.005, 0.132, 0.091)
                .then(trim)
                .section(1.05, 0, 0.003, 0.141, 0.098)
                .section(1.03, 0, 0.001, 0.144, 0.1)
                .then(suit)
                .section(0.98, 0, -0.003, 0.149, 0.102)
                .section(0.925, 0, -0.006, 0.14, 0.099)
                .section(0.875, 0, -0.005, 0.08, 0.07)
                .section(0.855, 0, 0, 0, 0)
                .emit();
    }

    private void arms() {
        new Loft(Rig.rest(Rig.UPPER_ARM), 16, Rig.UPPER_ARM, trim)
                .bend(Rig.LOWER_ARM, -0.29, 0.04)
                .bend(Rig.HAND, -0.545, 0.02)
                .section(0.06, 0, 0, 0, 0)
                .section(0.05, 0, 0, 0.034, 0.035)
                .section(0.022, 0, 0, 0.056, 0.059)
                .section(-0.02, 0.001, 0, 0.06, 0.063)
                .section(-0.07, 0.001, 0, 0.052, 0.057)
                .then(shell)
                .section(-0.11, 0, 0.001, 0.047, 0.053)
                .section(-0.17, 0, 0.002, 0.045, 0.052)
                .section(-0.225, 0, 0, 0.04, 0.045)
                .section(-0.255, 0, 0, 0.037, 0.04)
                .then(suit)
                .section(-0.275, 0, 0, 0.035, 0.038)
                .section(-0.3, 0, 0, 0.035, 0.038)
                .section(-0.322, 0, 0, 0.038, 0.041)
                .then(shell)
                .section(-0.36, 0, 0, 0.042, 0.045)
                .section(-0.42, 0, 0, 0.037, 0.041)
                .section(-0.48, 0, 0, 0.029, 0.033)
                .section(-0.52, 0, 0, 0.025, 0.03)
                .then(suit)
                .section(-0.54, 0, 0, 0.02, 0.026)
                .section(-0.56, 0, 0, 0.015, 0.022)
                .section(-0.57, 0, 0, 0, 0)
                .emitPair();
    }

    private void hands() {
        RigidMove wrist = Rig.rest(Rig.HAND);
        new Loft(wrist, 12, Rig.HAND, suit)
                .squared(0.75)
                .bend(Rig.FINGERS, -0.105, 0.035)
                .section(0.008, 0, 0, 0, 0)
                .section(-0.002, 0, 0, 0.017, 0.023)
                .section(-0.035, 0, 0.001, 0.02, 0.037)
                .section(-0.07, 0, 0.001, 0.018, 0.043)
                .section(-0.105, 0, 0.001, 0.015, 0.043)
                .section(-0.14, -0.003, 0.002, 0.012, 0.039)
                .section(-0.17, -0.008, 0.004, 0.009, 0.028)
                .section(-0.182, -0.01, 0.005, 0, 0)
                .emitPair();
        new Loft(wrist.times(RigidMove.at(-0.006, -0.022, 0.016)).turned(Turn.of(-25, -38, 0)), 8, Rig.HAND, suit)
                .section(0.01, 0, 0, 0, 0)
                .section(-0.005, 0, 0, 0.015, 0.016)
                .section(-0.045, 0, 0.002, 0.013, 0.013)
                .section(-0.078, 0, -0.003, 0.01, 0.01)
                .section(-0.088, 0, -0.005, 0, 0)
                .emitPair();
    }

    private void legs() {
        new Loft(Rig.rest(Rig.UPPER_LEG), 20, Rig.UPPER_LEG, suit)
                .bend(Rig.LOWER_LEG, -Rig.THIGH, 0.05)
                .bend(Rig.FOOT, -Rig.THIGH - Rig.SHIN, 0.025)
                .section(0.075, -0.005, 0, 0, 0)
                .section(0.06, -0.005, 0, 0.044, 0.05)
                .section(0.02, -0.002, 0, 0.07, 0.081)
                .section(-0.03, 0, 0.002, 0.079, 0.09)
                .section(-0.075, 0.001, 0.004, 0.081, 0.091)
                .section(-0.15, 0.001, 0.007, 0.078, 0.087)
                .section(-0.25, 0, 0.008, 0.067, 0.075)
                .section(-0.33, 0, 0.005, 0.056, 0.061)
                .section(-0.372, 0, 0.004, 0.051, 0.055)
                .section(-0.402, 0, 0.006, 0.049, 0.053)
                .section(-0.435, 0, 0.005, 0.048, 0.052)
                .section(-0.465, 0, 0, 0.049, 0.052)
                .then(shell)
                .section(-0.51, 0, -0.008, 0.053, 0.058)
                .section(-0.57, 0, -0.012, 0.054, 0.061)
                .section(-0.66, 0, -0.007, 0.043, 0.048)
                .section(-0.74, 0, -0.003, 0.034, 0.038)
                .section(-0.79, 0, -0.001, 0.032, 0.036)
                .then(suit)
                .section(-0.825, 0, 0, 0.03, 0.035)
                .section(-0.86, 0, 0, 0.028, 0.034)
                .section(-0.88, 0, 0, 0, 0)
                .emitPair();
    }

    /** The foot's frame lies along the ground from heel to toe, so a section's depth is half of its height. */
    private void feet() {
        RigidMove sole = RigidMove.at(Rig.rest(Rig.FOOT).origin().x, 0, 0).turned(Turn.pitch(-90));
        new Loft(sole, 16, Rig.FOOT, trim)
                .squared(0.68)
                .bend(Rig.TOES, -0.13, 0.025)
                .section(0.068, 0, 0.034, 0, 0)
                .section(0.06, 0, 0.035, 0.024, 0.029)
                .section(0.035, 0, 0.043, 0.036, 0.043)
                .section(-0.005, 0, 0.047, 0.039, 0.047)
                .section(-0.05, 0.001, 0.042, 0.042, 0.042)
                .section(-0.095, 0.002, 0.031, 0.047, 0.031)
                .section(-0.135, 0.002, 0.025, 0.048, 0.025)
                .then(shell)
                .section(-0.17, 0, 0.022, 0.043, 0.021)
                .section(-0.196, -0.003, 0.019, 0.028, 0.015)
                .section(-0.205, -0.005, 0.018, 0, 0)
                .emitPair();
    }
}
