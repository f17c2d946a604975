package dev.sinew.soft.body;

import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** Static linear elasticity on constant-strain tets, solved by conjugate gradients in doubles. */
final class LinearFem {
    private final TetMesh mesh;
    private final double mu;
    private final double lambda;
    private final Vector3d[] gradients;

    LinearFem(TetMesh mesh, double youngsModulus, double poissonRatio) {
        this.mesh = mesh;
        mu = youngsModulus / (2 + 2 * poissonRatio);
        lambda = 2 * mu * poissonRatio / (1 - 2 * poissonRatio);
        gradients = new Vector3d[4 * mesh.tetCount()];
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            Matrix3d inverse = new Matrix3d(edge(tet, 1), edge(tet, 2), edge(tet, 3)).invert();
            gradients[4 * tet] = new Vector3d();
            for (int corner = 1; corner < 4; corner++) {
                gradients[4 * tet + corner] = inverse.getRow(corner - 1, new Vector3d());
                gradients[4 * tet].sub(gradients[4 * tet + corner]);
            }
        }
    }

    /** x, y and z of each particle's displacement under a weight along -y, in N/m³. */
    double[] sag(double weight, IntPredicate fixed) {
        double[] residual = new double[3 * mesh.particleCount()];
        for (int i = 0; i < gradients.length; i++) {
            int particle = mesh.corner(i / 4, i % 4);
            residual[3 * particle + 1] -= fixed.test(particle) ? 0 : weight * Math.abs(mesh.signedVolume(i / 4)) / 4;
        }
        double[] solution = new double[residual.length];
        double[] direction = residual.clone();
        double squared = dot(residual, residual);
        for (double goal = 1e-16 * squared; squared > goal; ) {
            double[] force = stiffnessTimes(direction, fixed);
            double length = squared / dot(direction, force);
            Arrays.setAll(solution, i -> solution[i] + length * direction[i]);
            Arrays.setAll(residual, i -> residual[i] - length * force[i]);
            double keep = dot(residual, residual) / squared;
            squared *= keep;
            Arrays.setAll(direction, i -> residual[i] + keep * direction[i]);
        }
        return solution;
    }

    private double[] stiffnessTimes(double[] u, IntPredicate fixed) {
        double[] force = new double[u.length];
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            double[] slope = new double[9];
            for (int corner = 0; corner < 4; corner++) {
                for (int k = 0; k < 9; k++) {
                    slope[k] += u[3 * mesh.corner(tet, corner) + k / 3] * gradients[4 * tet + corner].get(k % 3);
                }
            }
            double volume = Math.abs(mesh.signedVolume(tet));
            for (int k = 0; k < 9; k++) {
                int i = k / 3;
                int j = k % 3;
                double stress =
                        mu * (slope[k] + slope[3 * j + i]) + (i == j ? lambda * (slope[0] + slope[4] + slope[8]) : 0);
                for (int corner = 0; corner < 4; corner++) {
                    int particle = mesh.corner(tet, corner);
                    force[3 * particle + i] +=
                            fixed.test(particle) ? 0 : volume * stress * gradients[4 * tet + corner].get(j);
                }
            }
        }
        return force;
    }

    private Vector3d edge(int tet, int corner) {
        return new Vector3d(mesh.position(mesh.corner(tet, corner), new Vector3f()))
                .sub(mesh.position(mesh.corner(tet, 0), new Vector3f()));
    }

    private static double dot(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
}
