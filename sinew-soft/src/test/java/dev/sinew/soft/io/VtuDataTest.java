package dev.sinew.soft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;

class VtuDataTest {
    private static final int SIZE = 12 << 20;

    @Test
    void theArraysOfOneFileShareItsBudget() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(packed)) {
            out.write(new byte[SIZE]);
        }
        byte[] stored = ByteBuffer.allocate(16 + packed.size())
                .putInt(1)
                .putInt(SIZE)
                .putInt(SIZE)
                .putInt(packed.size())
                .put(packed.toByteArray())
                .array();
        VtuData data =
                new VtuData("a.vtu", ByteOrder.BIG_ENDIAN, Scalar.UINT32, "vtkZLibDataCompressor", stored.length);

        assertThat(data.unpack(stored).length).isEqualTo(SIZE);
        assertThat(data.unpack(stored).length).isEqualTo(SIZE);
        assertThatThrownBy(() -> data.unpack(stored))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("a.vtu", "larger than the file can account for");
    }
}
