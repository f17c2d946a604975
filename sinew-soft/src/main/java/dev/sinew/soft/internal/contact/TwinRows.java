package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;

/**
 * The rows of a {@link TwinTable} as constraints, which each keep one particle from passing another along a normal, with
 * Coulomb friction. They are {@link ContactRows} pared down to two particles and one pass, for a much cut body has
 * thousands.
 */
final class TwinRows {
    /** A row's numbers: the normal, from the first particle to the second, then these. */
    static final int STRIDE = 8;

    /** The offset at which friction holds the two. */
    private static final int ANCHOR = 3;

    /** Overlap that was there when the row was made, and is let fade. */
    private static final int SUNK = 6;

    /** The offset along the normal at which the walls touch. */
    private static final int LEVEL = 7;

    /** Sleeping rows are looked at about once in so many substeps. */
    private static final int SUBSTEPS_BETWEEN_ROUNDS = 6;

    private final TwinTable table;
    private final Particles particles;

    /** Metres of overlap that are let be, or rounding would press walls together that bear no load, as in flight. */
    private final float slack;

    private int count;
    private float[] rows = new float[16 * STRIDE];

    /** The travel at which a row may touch; 0 if it is awake. */
    private double[] wakeAt = new double[16];

    private int[] awake = new int[16];
    private int awakeCount;

    /** No row that is asleep can touch before this travel. */
    private double roundDue;

    private final Vec normal = new Vec();

    TwinRows(TwinTable table, Particles particles, double edgeLength) {
        this.table = table;
        this.particles = particles;
        slack = (float) (1e-4 * edgeLength);
    }

    /** Takes over the table's rows that have changed. */
    void catchUp() {
        count = table.limit();
        if (wakeAt.length < count) {
            rows = Arrays.copyOf(rows, 2 * STRIDE * count);
            wakeAt = Arrays.copyOf(wakeAt, 2 * count);
        }
        for (int row = table.changed.nextSetBit(0); row >= 0; row = table.changed.nextSetBit(row + 1)) {
            if (table.exists(row)) {
                table.normal(row, normal).store(rows, STRIDE * row);
                rows[STRIDE * row + LEVEL] = (float) table.clearance(row) - slack;
                wake(row);
            } else {
                wakeAt[row] = Double.POSITIVE_INFINITY;
            }
        }
        roundDue = table.changed.isEmpty() ? roundDue : -1;
        table.changed.clear();
    }

    /** Takes hold where the particles are. Any overlap has come about unseen, and undoing it at once would be a kick. */
    private void wake(int row) {
        int at = STRIDE * row;
        float gap = 0;
        for (int axis = 0; axis < 3; axis++) {
            rows[at + ANCHOR + axis] = particles.separation(table.first(row), table.second(row), axis);
            gap += rows[at + ANCHOR + axis] * rows[at + axis];
        }
        rows[at + SUNK] = Math.max(0, rows[at + LEVEL] - gap);
        wakeAt[row] = 0;
    }

    /** As {@link ContactRows#project}, given also the travel in this substep. */
    void project(double travel, double rate, float friction, float fading) {
        if (travel > roundDue) {
            roundDue = travel + SUBSTEPS_BETWEEN_ROUNDS * rate;
            listDue(roundDue);
            for (int i = 0; i < awakeCount; i++) {
                if (wakeAt[awake[i]] > 0) {
                    wake(awake[i]);
                }
            }
        }
        float sleepy = (float) (roundDue - travel + SUBSTEPS_BETWEEN_ROUNDS * rate) + slack / 2;
        int kept = 0;
        for (int i = 0; i < awakeCount; i++) {
            int row = awake[i];
            float gap = project(row, friction, fading);
            if (gap > sleepy) {
                wakeAt[row] = travel + gap;
            } else {
                awake[kept++] = row;
            }
        }
        awakeCount = kept;
    }

    /** Lists the rows that are awake or due by some travel. A branch would mispredict, so the sign decides. */
    private void listDue(double travel) {
        if (awake.length < count) {
            awake = new int[wakeAt.length];
        }
        int listed = 0;
        for (int row = 0; row < count; row++) {
            awake[listed] = row;
            listed += 1 - (int) (Double.doubleToRawLongBits(travel - wakeAt[row]) >>> 63);
        }
        awakeCount = listed;
    }

    /** Returns the gap that the row had, with no allowance for old overlap. */
    private float project(int row, float friction, float fading) {
        float[] rows = this.rows;
        Particles particles = this.particles;
        int at = STRIDE * row;
        int first = table.first(row);
        int second = table.second(row);
        float level = rows[at + LEVEL];
        float normalX = rows[at];
        float normalY = rows[at + 1];
        float normalZ = rows[at + 2];
        float x = particles.separation(first, second, 0) + (particles.motion(second, 0) - particles.motion(first, 0));
        float y = particles.separation(first, second, 1) + (particles.motion(second, 1) - particles.motion(first, 1));
        float z = particles.separation(first, second, 2) + (particles.motion(second, 2) - particles.motion(first, 2));
        float firstMobility = particles.mobility(first);
        float secondMobility = particles.mobility(second);
        float sunk = rows[at + SUNK] > 1e-12f ? rows[at + SUNK] * fading : 0;
        float gap = normalX * x + normalY * y + normalZ * z - level;
        float depth = -gap - sunk;
        if (depth > 0 && firstMobility + secondMobility > 0) {
            float slipX = x - rows[at + ANCHOR];
            float slipY = y - rows[at + ANCHOR + 1];
            float slipZ = z - rows[at + ANCHOR + 2];
            float along = slipX * normalX + slipY * normalY + slipZ * normalZ;
            float slipSquared = slipX * slipX + slipY * slipY + slipZ * slipZ - along * along;
            float grip = friction * depth;
            float held = slipSquared < grip * grip ? 1 : grip / (float) Math.sqrt(slipSquared + Float.MIN_NORMAL);
            float out = depth + held * along;
            float pushX = out * normalX - held * slipX;
            float pushY = out * normalY - held * slipY;
            float pushZ = out * normalZ - held * slipZ;
            float perMobility = 1 / (firstMobility + secondMobility);
            float share = -firstMobility * perMobility;
            float rest = secondMobility * perMobility;
            particles.push(first, share * pushX, share * pushY, share * pushZ);
            particles.push(second, rest * pushX, rest * pushY, rest * pushZ);
            x += pushX;
            y += pushY;
            z += pushZ;
        }
        rows[at + SUNK] = sunk;
        rows[at + ANCHOR] = x;
        rows[at + ANCHOR + 1] = y;
        rows[at + ANCHOR + 2] = z;
        return gap;
    }

    void transfer(Archive archive) {
        count = archive.integer(count, 0, table.limit() + 1);
        rows = archive.floats(rows, STRIDE * count);
        wakeAt = archive.doubles(wakeAt, count);
        roundDue = archive.number(roundDue);
        if (archive.isReading()) {
            rows = Arrays.copyOf(rows, STRIDE * wakeAt.length);
            listDue(0);
        }
    }
}
