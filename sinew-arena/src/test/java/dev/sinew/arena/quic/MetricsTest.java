package dev.sinew.arena.quic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.arena.match.JudgedShot;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.referee.Shot;
import dev.sinew.rewind.referee.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private final Metrics metrics = new Metrics(Loopback.MANNEQUIN);

    /** The counts of a histogram's buckets for match 0, from the least bound to infinity. */
    private List<Integer> buckets(String name) {
        return metrics.scrape()
                .lines()
                .filter(line -> line.startsWith("sinew_" + name + "_bucket{match=\"0\""))
                .map(line -> Integer.parseInt(line.substring(line.lastIndexOf(' ') + 1)))
                .toList();
    }

    private static JudgedShot miss(double ageInTicks, float delta) {
        Shot shot = new Shot(0, 0, 0, 100 - ageInTicks, Ray.through(Point.ZERO, new Point(0, 0, 1), 1));
        return new JudgedShot(100, shot, 0, new Verdict.Miss(new Verdict.Drift(delta, true)));
    }

    @Test
    void everyValueLandsInItsOwnScrapedBucket() {
        Metrics.OfMatch match = metrics.new OfMatch(0, 64);
        metrics.new OfMatch(1, 64).ticked(1, 1);

        // The bounds double from 0.244 ms to 62.5 ms.
        List.of(100_000L, 3_000_000L, 70_000_000L).forEach(nanos -> match.ticked(nanos, 1));
        match.sent(600_000);
        match.judged(miss(8, 0));
        match.judged(miss(20, 0.07f));

        assertThat(buckets("tick_seconds")).containsExactly(1, 1, 1, 1, 2, 2, 2, 2, 2, 3);
        assertThat(buckets("tick_sent_seconds")).containsExactly(0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
        assertThat(buckets("rewind_age_seconds")).containsExactly(0, 0, 0, 1, 1, 1, 2, 2, 2, 2);
        assertThat(buckets("claim_delta")).containsExactly(1, 1, 1, 2, 2, 2, 2, 2);
    }
}
