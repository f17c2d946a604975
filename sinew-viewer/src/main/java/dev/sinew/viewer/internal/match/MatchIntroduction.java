package dev.sinew.viewer.internal.match;

import dev.sinew.arena.match.Field;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.viewer.internal.figure.MeshPackets;
import dev.sinew.viewer.internal.figure.Subject;
import dev.sinew.viewer.internal.wire.Packet;
import java.util.function.Consumer;

/** What a page needs to draw any match: the field, and the mesh that everybody wears. */
final class MatchIntroduction {
    private MatchIntroduction() {}

    static void send(
            Subject subject,
            Body body,
            Field field,
            String source,
            boolean live,
            int keptShots,
            Consumer<Packet> page) {
        page.accept(MeshPackets.pack(
                subject.model().skeleton(), subject.newWardrobe().worn(), page));
        page.accept(new Packet("venue")
                .put("source", source)
                .put("live", live)
                .put("keptShots", keptShots)
                .put("radius", field.radius())
                .put("pillars", field.pillars())
                .put("scale", body.scale()));
    }
}
