package dev.sinew.fbx;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.support.Budget;

/**
 * The memory and the work that opening a file, or reading one of its takes, may cost. Objects can be shared without
 * limit, and a curve can repeat for ever, so neither follows from the size of the file.
 */
final class WorkAllowance {
    private final ImportOptions options;
    private final int fileBytes;
    private final Budget memory;
    private final Budget work;

    WorkAllowance(ImportOptions options, int fileBytes) {
        this(options, fileBytes, new Budget(options.withMemoryLimit(Long.MAX_VALUE), fileBytes));
    }

    private WorkAllowance(ImportOptions options, int fileBytes, Budget work) {
        this.options = options;
        this.fileBytes = fileBytes;
        memory = new Budget(options, fileBytes);
        this.work = work;
    }

    /** Another for the same file, with nothing spent. */
    WorkAllowance renewed() {
        return new WorkAllowance(options, fileBytes);
    }

    /** One for data that is soon let go. Its work counts against this one. */
    WorkAllowance withMemoryFreed() {
        return new WorkAllowance(options, fileBytes, work);
    }

    /** Accounts for 32-bit numbers that are about to be made and held. */
    void hold(Budget.Place place, long numbers) {
        work.spend(place, numbers);
        memory.spend(place, numbers);
    }

    /** Refuses 32-bit numbers that could not be held beside those that are. */
    void check(Budget.Place place, long numbers) {
        memory.check(place, numbers);
    }

    /** Accounts for steps that are about to be taken, each about as costly as decoding a number. */
    void work(Budget.Place place, long steps) {
        work.spend(place, steps);
    }
}
