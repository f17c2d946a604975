package dev.sinew.soft.internal.cut;

/** A place in the tissue that follows it through cuts, from {@link Topology#track}. */
public final class MaterialPoint {
    final double[] weights;
    int tet;

    /** The cell that holds it while its tet is being divided, and otherwise {@link Points#NONE}. */
    int cell = Points.NONE;

    boolean released;

    MaterialPoint(int tet, double[] weights) {
        this.tet = tet;
        this.weights = weights;
    }

    /** The solver's tet that now holds it, or -1 once its material has been removed. */
    public int tet() {
        return tet;
    }

    /** Its barycentric weight on a corner of the tet, which cuts do not change. */
    public double weight(int corner) {
        return weights[corner];
    }

    /** Stops it following cuts. */
    public void release() {
        released = true;
    }
}
