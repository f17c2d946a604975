package dev.sinew.bench.soft;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/** Static linear elasticity on constant-strain tets, solved by conjugate gradients in doubles. */
final class LinearFem {
    private final BodyRecipe specimen;
    private final int[] corners;
    private final double[] volumes;

    /** x, y and z for each corner. */
    private final double[] gradients;

    LinearFem(BodyRecipe specimen) {
        this.specimen = specimen;
        corners = specimen.corners();
        volumes = new double[specimen.tetCount()];
        gradients = new double[3 * corners.length];
        for (int tet = 0; tet < volumes.length; tet++) {
            Matrix3d edges = new Matrix3d(edge(tet, 1), edge(tet, 2), edge(tet, 3));
            volumes[tet] = Math.abs(edges.determinant()) / 6;
            edges.invert();
            for (int i = 0; i < 9; i++) {
                gradients[12 * tet + 3 + i] = edges.get(i % 3, i / 3);
                gradients[12 * tet + i % 3] -= edges.get(i % 3, i / 3);
            }
        }
    }

    /** The newtons that it takes to press some particles down by a metre, while others stay where they are. */
    double stiffness(IntPredicate pressed, IntPredicate fixed) {
        double[] moved = new double[specimen.positions().length];
        Arrays.setAll(moved, i -> i % 3 == 1 && pressed.test(i / 3) ? 1 : 0);
        double[] rest = solve(times(moved), pressed.or(fixed));
        Arrays.setAll(moved, i -> moved[i] - rest[i]);
        return dot(moved, times(moved));
    }

    /** The metres that a load of one newton, shared among some particles, moves along itself. */
    double compliance(double[] load, IntPredicate fixed) {
        return dot(load, solve(load, fixed));
    }

    /** The displacements under a load. Each residual is divided by a measure of its particle's stiffness. */
    private double[] solve(double[] load, IntPredicate held) {
        double[] diagonal = new double[load.length];
        for (int i = 0; i < gradients.length; i++) {
            diagonal[3 * corners[i / 3] + i % 3] += weight(i / 12) * gradients[i] * gradients[i];
        }
        double[] scale = new double[load.length];
        Arrays.setAll(scale, i -> held.test(i / 3) || diagonal[i] == 0 ? 0 : 1 / diagonal[i]);
        double[] solution = new double[load.length];
        double[] residual = load.clone();
        double[] scaled = new double[load.length];
        Arrays.setAll(scaled, i -> scale[i] * residual[i]);
        double[] direction = scaled.clone();
        double squared = dot(residual, scaled);
        for (double goal = 1e-12 * squared; squared > goal; ) {
            double[] force = times(direction);
            double length = squared / dot(direction, force);
            Arrays.setAll(solution, i -> solution[i] + length * direction[i]);
            Arrays.setAll(residual, i -> residual[i] - length * force[i]);
            Arrays.setAll(scaled, i -> scale[i] * residual[i]);
            double keep = dot(residual, scaled) / squared;
            squared *= keep;
            Arrays.setAll(direction, i -> scaled[i] + keep * direction[i]);
        }
        return solution;
    }

    /** The stiffness matrix times some displacements. */
    private double[] times(double[] u) {
        double ratio = 2 * specimen.poisson() / (1 - 2 * specimen.poisson());
        double[] force = new double[u.length];
        double[] slope = new double[9];
        for (int tet = 0; tet < volumes.length; tet++) {
            Arrays.fill(slope, 0);
            for (int corner = 4 * tet; corner < 4 * tet + 4; corner++) {
                for (int i = 0; i < 3; i++) {
                    for (int j = 0; j < 3; j++) {
                        slope[3 * i + j] += u[3 * corners[corner] + i] * gradients[3 * corner + j];
                    }
                }
            }
            double pressure = ratio * (slope[0] + slope[4] + slope[8]);
            double weight = weight(tet);
            for (int i = 0; i < 3; i++) {
                for (int j = 0; j < 3; j++) {
                    double stress = weight * (slope[3 * i + j] + slope[3 * j + i] + (i == j ? pressure : 0));
                    for (int corner = 4 * tet; corner < 4 * tet + 4; corner++) {
                        force[3 * corners[corner] + i] += stress * gradients[3 * corner + j];
                    }
                }
            }
        }
        return force;
    }

    /** A tet's volume times its shear modulus. */
    private double weight(int tet) {
        return volumes[tet] * specimen.youngs()[specimen.regions()[tet]] / (2 + 2 * specimen.poisson());
    }

    private Vector3d edge(int tet, int corner) {
        return point(corners[4 * tet + corner]).sub(point(corners[4 * tet]));
    }

    private Vector3d point(int particle) {
        float[] positions = specimen.positions();
        return new Vector3d(positions[3 * particle], positions[3 * particle + 1], positions[3 * particle + 2]);
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
