package dev.sinew.arena.quic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BacklogTest {
    @Test
    void workPastTheBoundIsCountedAndTheRestIsDoneByClose() {
        AtomicInteger dropped = new AtomicInteger();
        AtomicInteger done = new AtomicInteger();
        CompletableFuture<Void> disk = new CompletableFuture<>();
        try (Backlog backlog = new Backlog("test", dropped::incrementAndGet)) {
            backlog.execute(disk::join);
            for (int i = 0; i < Backlog.CAPACITY + 7; i++) {
                backlog.execute(done::incrementAndGet);
            }
            disk.complete(null);
        }
        assertThat(dropped).hasValue(7);
        assertThat(done).hasValue(Backlog.CAPACITY);
    }
}
