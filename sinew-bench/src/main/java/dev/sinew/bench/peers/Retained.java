package dev.sinew.bench.peers;

import java.io.OutputStream;
import java.io.PrintStream;
import org.openjdk.jol.info.GraphStats;
import org.openjdk.jol.vm.VM;

/** Measures objects on the heap, headers and padding included. */
public final class Retained {
    static {
        // Sizes need no agent. JOL takes seconds to attach one, and remarks on standard output when it has none.
        System.setProperty("jol.skipDynamicAttach", "true");
        System.setProperty("jol.skipHotspotSAAttach", "true");
        // Without this it refuses records.
        System.setProperty("jol.magicFieldOffset", "true");
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        try {
            VM.current();
        } finally {
            System.setOut(out);
        }
    }

    private Retained() {}

    /** The bytes that {@code root} keeps alive beyond those that {@code shared}, such as a skeleton, does anyway. */
    public static long bytes(Object root, Object shared) {
        return GraphStats.parseInstance(new Object[] {root, shared}).totalSize()
                - GraphStats.parseInstance(new Object[] {shared}).totalSize();
    }
}
