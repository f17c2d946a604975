package dev.sinew.fuzz;

import java.io.IOException;
import java.util.List;

/** A parser, and the valid inputs from which the fuzzer starts. */
interface Target {
    List<byte[]> seeds() throws IOException;

    /** Parses the input and uses the result as a caller would. */
    void run(byte[] input) throws IOException;
}
