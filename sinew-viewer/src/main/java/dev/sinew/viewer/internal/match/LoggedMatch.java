package dev.sinew.viewer.internal.match;

import dev.sinew.arena.match.Field;
import dev.sinew.core.BadInputException;
import dev.sinew.match.log.ShotLog;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.viewer.internal.figure.Subject;
import dev.sinew.viewer.internal.wire.Packet;
import dev.sinew.viewer.internal.wire.Request;
import dev.sinew.viewer.internal.wire.Scene;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The start of a shot log, read once and shown to any number of pages. Immutable. */
public final class LoggedMatch {
    static final int MOST_SHOTS = 5000;

    private final Subject subject;
    private final String name;
    private final List<ShotRecord> records = new ArrayList<>();
    private long total;

    /** Reads a log, and refuses one that is empty, damaged or of another character. */
    public LoggedMatch(Path file, Subject subject) {
        this.subject = subject;
        name = String.valueOf(file.getFileName());
        String fingerprint = subject.character().fingerprint();
        ShotLog.read(file, shot -> {
            if (!shot.character().equals(fingerprint)) {
                throw new BadInputException(
                        file.toString(),
                        "was not played with the character of "
                                + subject.model().name()
                                + ". Give the model or character file that was: sinew view MODEL --log " + file);
            }
            if (shot.tickRate() <= 0 || !(shot.fieldRadius() > 0 && Double.isFinite(shot.fieldRadius()))) {
                throw new BadInputException(
                        file.toString(), "shot " + (total + 1) + " needs a tickRate and a fieldRadius above 0.");
            }
            if (total++ < MOST_SHOTS) {
                records.add(shot);
            }
        });
        if (records.isEmpty()) {
            throw new BadInputException(file.toString(), "holds no shots. Write a log with: sinew arena --log " + file);
        }
    }

    /** A scene for one page, in which nothing moves. */
    public Scene open() {
        ShotList shots = new ShotList(subject.character().body(), MOST_SHOTS);
        return new Scene() {
            @Override
            public void introduce(Consumer<Packet> page) {
                MatchIntroduction.send(subject, new Field(records.get(0).fieldRadius()), name, false, MOST_SHOTS, page);
                page.accept(new Packet("shots")
                        .put("rows", records.stream().map(shots::add).toList()));
                if (total > records.size()) {
                    page.accept(Packet.notice("These are the first " + records.size() + " of " + total
                            + " shots. To see others, cut the log by lines."));
                }
            }

            @Override
            public Packet frame(double seconds, Consumer<Packet> page) {
                return new Packet("frame").put("seconds", 0).put("players", List.of());
            }

            @Override
            public void handle(Request request, Consumer<Packet> page) {
                if (!request.type().equals("pick")) {
                    throw request.unknown();
                }
                page.accept(shots.explain(request.integer("id", 0, records.size() - 1)));
            }
        };
    }
}
